/* pprof2folded: converts pprof's profile.proto. */
#include "cmd/pprof2folded/fold.h"
#include "common/input/detect.h"

enum { KEY_LABEL = CONVERTER_KEY_END };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "TYPE", "the sample type to count (default: the file's)", NULL },
	{ KEY_LABEL, "label", "KEY", "start each stack with its [KEY=VALUE]", NULL },
	CONVERTER_LINES_OPTION("give frames the line that was running (the default)"),
	{ 0 },
};

static const struct tool tool = {
	.name = "pprof2folded",
	.operands = "[FILE]...",
	.summary = "Fold a pprof profile, from Go or any other producer of profile.proto.",
	.example = "pprof2folded -H -w alloc_space heap.pb.gz | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	if (key == 'w')
		s->type = o->value;
	else if (key == KEY_LABEL)
		VEC_PUSH(s->labels, (struct wanted_label){ o->value, false });
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct message p = { .file = c->file,
		.keep_labels = ((const struct settings *)settings)->labels.len > 0 };

	if (text_listed(
		DETECT_PPROF_TEXT, bytes_peek(input, sizeof(DETECT_PPROF_TEXT)), text_starts))
		die("%s:1: this is one of pprof's old text formats; convert it with go tool pprof -proto, or ask Go for debug=0",
		    c->file);
	c->stacks->keep_addresses = true;
	message_read(&p, input);
	fold_profile(c, &p, settings);
	message_free(&p);
}

static void
finish(struct converter *c, void *settings)
{
	struct settings *s = settings;

	(void)c;
	for (size_t i = 0; i < s->labels.len; i++)
		if (!s->labels.at[i].found)
			diag_warn(
			    "--label %s: no sample has it", QUOTE(text_of(s->labels.at[i].key)));
	free(s->labels.at);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, finish };
	struct settings settings = { 0 };

	return converter_main(&type, &settings, argc, argv);
}
