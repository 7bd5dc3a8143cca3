#include "common/cli/write_options.h"

#include <unistd.h>

#define DEFAULT_MEMORY ((size_t)1 << 30)

enum { KEY_NO_HEADER = KEY_LONG };

static const struct tool_option header_table[] = {
	{ KEY_NO_HEADER, "no-header", NULL, "write no header, even if an input has one", NULL },
	{ 'H', "header", NULL, "start with a comment that gives the unit", NULL },
	{ 0 },
};

static void
apply_header(struct options *o, int key)
{
	o->header = key == 'H' ? HEADER_ALWAYS : HEADER_NEVER;
}

static void
finish_header(struct options *o)
{
	if (o->header == HEADER_UNSAID)
		o->header = HEADER_AS_INPUT;
}

const struct option_group header_option = { header_table + 1, apply_header, NULL, NULL };
const struct option_group header_options = { header_table, apply_header, finish_header, NULL };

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

static const struct tool_option spill_table[] = {
	{ 'S', "buffer-size", "SIZE", "memory for stacks before spilling (default 1G)", NULL },
	{ 'T', "temporary-directory", "DIR", "spill to DIR, not to TMPDIR", NULL },
	{ 0 },
};

/* Returns the bytes that a suffix of sort(1) stands for, or 0. */
static uint64_t
size_unit(struct text suffix)
{
	static const char letters[] = "bkmgtpe";

	if (suffix.len == 0)
		return 1024;
#ifdef _SC_PHYS_PAGES
	if (TEXT_IS(suffix, "%") && sysconf(_SC_PHYS_PAGES) > 0)
		return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 100;
#endif
	const char *letter = suffix.len == 1 ? strchr(letters, suffix.ptr[0] | ' ') : NULL;
	return letter != NULL ? (uint64_t)1 << 10 * (letter - letters) : 0;
}

static size_t
parse_size(const struct options *o)
{
	const struct text t = text_of(o->value);
	const size_t digits = text_span(t, is_digit);
	const uint64_t unit = size_unit(text_from(t, digits));
	uint64_t n = 0;

	if (unit == 0 || !text_to_unsigned(text_slice(t, 0, digits), 10, &n) ||
	    n > UINT64_MAX / unit)
		options_bad_value(o, "a size, such as 512K, 64M or 2G");
	return (size_t)MIN(n * unit, SIZE_MAX - 1);
}

static void
apply_spill(struct options *o, int key)
{
	if (key == 'S')
		o->spill.memory = parse_size(o);
	else if (o->value[0] == '\0')
		options_bad_value(o, "a directory");
	else
		o->spill.directory = o->value;
}

static void
finish_spill(struct options *o)
{
	if (o->spill.memory == SIZE_MAX)
		o->spill.memory = DEFAULT_MEMORY;
}

const struct option_group spill_options = { spill_table, apply_spill, finish_spill, NULL };
