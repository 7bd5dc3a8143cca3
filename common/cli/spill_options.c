#include "common/cli/spill_options.h"

#include <unistd.h>

#define DEFAULT_MEMORY ((size_t)1 << 30)

static const struct tool_option table[] = {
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
apply(struct options *o, int key)
{
	if (key == 'S')
		o->spill.memory = parse_size(o);
	else if (o->value[0] == '\0')
		options_bad_value(o, "a directory");
	else
		o->spill.directory = o->value;
}

static void
finish(struct options *o)
{
	if (o->spill.memory == SIZE_MAX)
		o->spill.memory = DEFAULT_MEMORY;
}

const struct option_group spill_options = { table, apply, finish };
