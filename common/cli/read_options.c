#include "common/cli/read_options.h"

enum { KEY_SWAP = KEY_LONG, KEY_NO_DIFF, KEY_STRICT };

static const struct tool_option unit_table[] = {
	{ 'u', "unit", "UNIT", "what the counts measure", unit_names },
	{ 0 },
};
static const struct tool_option diff_table[] = {
	{ 'd', "diff", NULL, "lines have two counts: before and after", NULL },
	{ KEY_SWAP, "swap", NULL, "lines have two counts: after and before", NULL },
	{ 0 },
};
static const struct tool_option no_diff_table[] = {
	{ KEY_NO_DIFF, "no-diff", NULL, "lines have one count, even after a number", NULL },
	{ 0 },
};
static const struct tool_option strict_table[] = {
	{ KEY_STRICT, "strict", NULL, "fail on a line with no count, or on empty input", NULL },
	{ 0 },
};

static void
apply(struct options *o, int key)
{
	struct reader_options *read = &o->read;

	read->swap |= key == KEY_SWAP;
	read->strict |= key == KEY_STRICT;
	read->no_diff |= key == KEY_NO_DIFF;
	if (key == 'u')
		read->header.unit = (enum unit)o->choice;
	else if (key == 'd' || key == KEY_SWAP)
		read->columns = 2;
}

static void
finish_diff(struct options *o)
{
	o->read.offers_diff = true;
}

static void
finish_no_diff(struct options *o)
{
	if (o->read.no_diff && o->read.columns == 2)
		options_misuse(o, "--no-diff contradicts -d and --swap");
	o->read.two_counts = o->read.no_diff ? TWO_COUNTS_ACCEPT : TWO_COUNTS_REFUSE;
}

/* The tools that take --strict are those that read folded text. */
static void
finish_strict(struct options *o)
{
	o->runs.any_format = o->read.count_first;
	o->runs.strict = o->read.strict;
}

const struct option_group unit_option = { unit_table, apply, NULL, NULL };
const struct option_group diff_options = { diff_table, apply, finish_diff, NULL };
const struct option_group no_diff_option = { no_diff_table, apply, finish_no_diff, NULL };
const struct option_group strict_option = { strict_table, apply, finish_strict, NULL };
