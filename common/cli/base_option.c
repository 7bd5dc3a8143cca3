#include "common/cli/base_option.h"

#include "common/profile/load.h"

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

bool
options_load(struct options *o, struct profile *p, struct comparison *c)
{
	struct runs base = { .strict = o->runs.strict, .averaged = true };

	if (o->base != NULL)
		runs_add(&base, o->base);
	*p = profile_load(&(const struct profile_source){
	    .operands = &o->runs, .base = o->base != NULL ? &base : NULL, .read = &o->read });
	runs_free(&base);
	if (p->columns == 2)
		*c = comparison_make(p, o->base == NULL, o->level, NULL);
	return p->columns == 2;
}
