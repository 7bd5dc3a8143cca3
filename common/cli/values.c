#include "common/cli/values.h"

#include <inttypes.h>
#include <stdio.h>

uint64_t
options_number(const struct options *o, uint64_t least, uint64_t most)
{
	char wanted[80];
	uint64_t n = 0;

	if (text_to_unsigned(text_of(o->value), 10, &n) && n >= least && n <= most)
		return n;
	(void)snprintf(
	    wanted, sizeof(wanted), "a whole number from %" PRIu64 " to %" PRIu64, least, most);
	options_bad_value(o, wanted);
}

static struct count
parse_decimal(const struct options *o, struct text t, uint64_t most)
{
	char wanted[80];
	struct count c;

	if (count_parse(t, 0, &c) == COUNT_OK && count_compare(c, count_of(most)) <= 0)
		return c;
	(void)snprintf(wanted, sizeof(wanted), "a number from 0 to %" PRIu64, most);
	options_bad_value(o, wanted);
}

struct count
options_decimal(const struct options *o, uint64_t most)
{
	return parse_decimal(o, text_of(o->value), most);
}

struct count
options_percent(const struct options *o, uint64_t most)
{
	const struct text t = text_of(o->value);

	return parse_decimal(o, text_slice(t, 0, t.len - text_ends(t, TEXT("%"))), most);
}
