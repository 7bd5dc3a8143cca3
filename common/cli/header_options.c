#include "common/cli/header_options.h"

enum { KEY_NO_HEADER = KEY_LONG };

static const struct tool_option table[] = {
	{ KEY_NO_HEADER, "no-header", NULL, "write no header, even if an input has one", NULL },
	{ 'H', "header", NULL, "start with a comment that gives the unit", NULL },
	{ 0 },
};

static void
apply(struct options *o, int key)
{
	o->header = key == 'H' ? HEADER_ALWAYS : HEADER_NEVER;
}

static void
finish(struct options *o)
{
	if (o->header == HEADER_UNSAID)
		o->header = HEADER_AS_INPUT;
}

const struct option_group header_option = { table + 1, apply, NULL };
const struct option_group header_options = { table, apply, finish };

bool
options_want_header(const struct options *o)
{
	return o->header == HEADER_ALWAYS || (o->header == HEADER_AS_INPUT && o->read.had_header);
}

void
options_write_header(const struct options *o, size_t columns)
{
	if (options_want_header(o))
		header_write(&o->read.header, columns);
}
