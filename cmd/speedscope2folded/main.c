/* speedscope2folded: converts speedscope's own format. */
#include "cmd/speedscope2folded/fold.h"

static const struct tool_option own_options[] = {
	CONVERTER_LINES_OPTION("give frames the line that was running (the default)"),
	{ 0 },
};

static const struct tool tool = {
	.name = "speedscope2folded",
	.operands = "[FILE]...",
	.summary = "Fold a speedscope file, from py-spy, rbspy, pyinstrument or dotnet-trace.",
	.example = "speedscope2folded -H --by-thread py-spy.json | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct document d = { .stacks = c->stacks };
	struct json j;

	(void)settings;
	json_open(&j, input);
	document_read(&d, &j);
	json_close(&j);
	fold_document(c, &d);
	document_free(&d);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { .tool = &tool, .read = read_file };

	return converter_main(&type, NULL, argc, argv);
}
