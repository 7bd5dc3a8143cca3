/* bpftrace2folded: converts the maps that bpftrace prints, and the stacks of bcc's tools. */
#include "cmd/bpftrace2folded/bcc.h"
#include "cmd/bpftrace2folded/frames.h"
#include "cmd/bpftrace2folded/maps.h"

static const struct tool_option own_options[] = {
	{ 'e', "event", "NAME", "the map to count (default: the first with stacks)", NULL },
	NATIVE_ADDRESSES_OPTION,
	CONVERTER_LINES_OPTION("give frames the line that was running (the default)"),
	{ 0 },
};

static const struct tool tool = {
	.name = "bpftrace2folded",
	.summary = "Fold the stacks in bpftrace's maps, or from bcc's tools.",
	.example = "bpftrace2folded -H -u us --by-thread offcputime.txt | foldmd",
	.options = own_options,
	AGGREGATE_OPTIONS,
};

struct reading {
	struct aggregate aggregate;
	struct maps maps;
	struct bcc bcc;
};

static void
apply_option(void *map, const struct options *o, int key)
{
	if (key == 'e')
		*(const char **)map = o->value + (o->value[0] == '@');
}

static void
read_line(void *context, struct text line)
{
	struct reading *r = context;
	const size_t indent = text_span(line, is_blank);
	struct text t = line_trim(text_from(line, indent));

	/* A terminal shows the key that stopped the tracer. */
	(void)text_take(&t, TEXT("^C"));
	if ((r->bcc.found || !maps_read_line(&r->maps, t, indent > 0)) && r->maps.chosen.len == 0)
		bcc_read_line(&r->bcc, t, indent);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	const char *map = *(const char **)settings;
	struct reading r = { .aggregate = { c, frames_parse, UNIT_NONE, .kind = TEXT("") } };

	r.maps.aggregate = r.bcc.aggregate = &r.aggregate;
	r.maps.named = map != NULL;
	if (r.maps.named)
		buf_printf(&r.maps.chosen, "@%s", map);
	aggregate_read(&r.aggregate, input, read_line, &r);
	bcc_finish(&r.bcc);
	maps_finish(&r.maps);
	if (r.maps.chosen.len == 0 && !r.bcc.found)
		die("%s: it has no stacks from bpftrace or bcc; make one a key, as in @[ustack] = count()",
		    c->file);
	maps_free(&r.maps);
	aggregate_free(&r.aggregate);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	const char *map = NULL; /* For the first with stacks. */

	return converter_main(&type, (void *)&map, argc, argv);
}
