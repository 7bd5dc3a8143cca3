#include "common/cli/base_option.h"

static const struct tool_option base_table[] = {
	{ KEY_LONG, "base", "PATH", "compare with this profile, or directory of runs", NULL },
	{ 0 },
};

static void
set_base(struct options *o, int key)
{
	(void)key;
	if (o->base != NULL)
		options_misuse(o, "--base can be given only once: put several runs in a directory");
	if (o->value[0] == '\0')
		options_bad_value(o, "a file name");
	o->base = o->value;
}

static void
check_base(struct options *o)
{
	if (o->base == NULL)
		return;
	o->runs.averaged = true;
	if (o->read.columns == 2)
		options_misuse(o, "--base cannot be used with -d or --swap");
	for (size_t i = 0; i < o->nfiles; i++)
		if (strcmp(o->base, "-") == 0 && strcmp(o->files[i], "-") == 0)
			options_misuse(o, "standard input can be read only once");
}

const struct option_group base_option = { base_table, set_base, check_base };
