#include "common/cli/level_option.h"

static const struct tool_option table[] = {
	{ 'g', "by", "LEVEL", "what counts as the same frame", level_names },
	{ 0 },
};

static void
apply(struct options *o, int key)
{
	(void)key;
	o->level = (enum level)o->choice;
}

const struct option_group level_option = { table, apply, NULL, NULL };
