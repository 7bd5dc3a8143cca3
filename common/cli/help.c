#include "common/cli/help.h"

#include "common/base/diag.h"
#include "common/io/output.h"

enum { HELP_COLUMN = 27, HELP_WIDTH = 80 };

static _Noreturn void
print_and_exit(struct buf *text)
{
	output_open(NULL);
	output_write(buf_text(text));
	output_close();
	free(text->at);
	exit(STATUS_OK);
}

static void
describe(struct buf *out, const struct tool_option *option)
{
	const size_t start = out->len;
	struct buf choices = { 0 };

	if (option->key < KEY_LONG)
		buf_printf(out, "  -%c%s", option->key, option->name != NULL ? ", " : "");
	else
		buf_repeat(out, ' ', strlen("  -x, "));
	if (option->name != NULL)
		buf_printf(out, "--%s", option->name);
	if (option->value != NULL)
		buf_printf(out, " %s", option->value);
	buf_repeat(out, ' ', HELP_COLUMN - MIN(out->len - start, HELP_COLUMN - 2));
	buf_printf(out, "%s\n", option->help);
	if (option->choices == NULL)
		return;
	buf_add_string(&choices, "one of:");
	for (const char *const *choice = option->choices; *choice != NULL; choice++)
		buf_printf(&choices, " %s", *choice);
	/* A long list moves to the left, to fit. */
	buf_printf(out, "%*s\n", (int)MIN(HELP_COLUMN + choices.len, HELP_WIDTH), choices.at);
	free(choices.at);
}

void
help_usage(const struct tool *tool, const struct tool_option *options, size_t n)
{
	struct buf out = { 0 };

	buf_printf(
	    &out, "usage: %s [OPTION]... %s\n%s\n\n", tool->name, tool->operands, tool->summary);
	for (size_t i = 0; i < n; i++)
		describe(&out, &options[i]);
	buf_printf(
	    &out, "\nExample:\n  %s\n\nSee %s(1) and foldtools(7).\n", tool->example, tool->name);
	print_and_exit(&out);
}

void
help_version(const struct tool *tool)
{
	struct buf out = { 0 };

	buf_printf(&out, "%s (foldtools) " TOOL_VERSION "\n", tool->name);
	print_and_exit(&out);
}
