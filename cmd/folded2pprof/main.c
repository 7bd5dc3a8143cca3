/* folded2pprof: writes pprof's profile.proto. */
#include "cmd/folded2pprof/proto.h"
#include "common/cli/converter_option.h"
#include "common/cli/read_options.h"

enum { KEY_TYPE = EXPORT_KEY_END };

static const struct tool_option own_options[] = {
	{ KEY_TYPE, "type", "NAME", "the sample type (default: the header's kind)", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "folded2pprof",
	.operands = "[FILE]...",
	.summary = "Convert folded stacks for go tool pprof, and the services that take its files.",
	.example = "folded2pprof -o app.pb.gz app.cpuprofile",
	.options = own_options,
	.groups = { &unit_option, &diff_options, &no_diff_option, &strict_option,
	    &converter_option },
};

static void
set_type(void *type, const struct options *o, int key)
{
	(void)key;
	if (o->value[0] == '\0')
		options_bad_value(o, "a name");
	*(const char **)type = o->value;
}

static void
refuse_fractions(const struct export *e, const struct run *p)
{
	for (size_t i = 0; i < p->len; i++) {
		const struct run_line *s = &p->at[i];
		char count[COUNT_TEXT_MAX] = "";

		if (s->weight.nanos == 0)
			continue;
		(void)count_format(count, s->weight);
		die("%.*s: a stack that ends in %s counts %s, and pprof has only whole numbers; multiply them first, as with foldfilter --scale 1000",
		    (int)e->title.len, e->title.ptr,
		    QUOTE(intern_text(&e->profile.frames, tree_label(&e->profile.tree, s->node))),
		    count);
	}
}

static const char *
default_type(const struct header *h)
{
	if (h->sides[0].kind[0] != '\0' && h->unit != UNIT_SAMPLES)
		return h->sides[0].kind;
	return h->unit <= UNIT_S    ? "time"
	    : h->unit == UNIT_BYTES ? "space"
	    : h->unit == UNIT_COUNT ? "count"
				    : "samples";
}

static void
write_file(const struct export *e, void *settings)
{
	const char *type = *(const char **)settings;
	struct text types[] = { TEXT("before"), TEXT("after") };

	if (e->profile.columns == 1)
		types[0] = text_of(type != NULL ? type : default_type(e->profile.header));
	else if (type != NULL)
		die("--type does not apply to a diff, whose types are before and after");
	for (size_t i = 0; i < e->profile.runs.len; i++)
		refuse_fractions(e, &e->profile.runs.at[i]);
	proto_write(e, types);
}

int
main(int argc, char **argv)
{
	static const struct exporter exporter = { &tool, set_type, write_file, true };
	const char *type = NULL;

	return export_main(&exporter, &type, argc, argv);
}
