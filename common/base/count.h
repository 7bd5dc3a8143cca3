/* Exact counts: up to 2^63-1, to nine decimal places, so that no sum depends on order. */
#ifndef COMMON_BASE_COUNT_H
#define COMMON_BASE_COUNT_H

#include "common/base/text.h"

#define COUNT_LIMIT "9223372036854775807"
#define COUNT_ONE 1000000000U
/* Room for any count as text. */
#define COUNT_TEXT_MAX 32

struct count {
	uint64_t whole;
	uint32_t nanos;
};

enum count_syntax {
	COUNT_OK,
	COUNT_NO_NUMBER, /* Does not even start like one. */
	COUNT_MALFORMED,
	COUNT_NEGATIVE,
	COUNT_TOO_LARGE
};

static inline struct count
count_of(uint64_t whole)
{
	return (struct count){ whole, 0 };
}

static inline bool
count_fits(struct count c)
{
	return c.whole < INT64_MAX || (c.whole == INT64_MAX && c.nanos == 0);
}

/* For parts of a total that is known to fit. */
static inline struct count
count_plus(struct count a, struct count b)
{
	const uint32_t nanos = a.nanos + b.nanos, carry = nanos >= COUNT_ONE;

	return (struct count){ a.whole + b.whole + carry, nanos - carry * COUNT_ONE };
}

/*
 * Reads a decimal number times ten to the power of shift, rounding half up at the ninth place.
 * A negative number gives its magnitude.
 */
enum count_syntax count_parse(struct text t, int shift, struct count *c);
/* Writes plain decimal with no NUL, and returns its length. */
size_t count_format(char *out, struct count c);
void count_append(struct buf *b, struct count c);

#endif
