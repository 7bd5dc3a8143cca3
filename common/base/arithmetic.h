/* Exact arithmetic on counts. */
#ifndef COMMON_BASE_ARITHMETIC_H
#define COMMON_BASE_ARITHMETIC_H

#include "common/base/count.h"

static inline bool
count_is_zero(struct count c)
{
	return (c.whole | c.nanos) == 0;
}

static inline int
count_compare(struct count a, struct count b)
{
	return a.whole != b.whole ? ORDER(a.whole, b.whole) : ORDER(a.nanos, b.nanos);
}

static inline struct count
count_max(struct count a, struct count b)
{
	return count_compare(a, b) >= 0 ? a : b;
}

/* The first must not be the smaller. */
static inline struct count
count_minus(struct count a, struct count b)
{
	const uint32_t borrow = a.nanos < b.nanos;

	return (struct count){ a.whole - b.whole - borrow, a.nanos + borrow * COUNT_ONE - b.nanos };
}

static inline struct count
count_distance(struct count a, struct count b)
{
	return count_compare(a, b) >= 0 ? count_minus(a, b) : count_minus(b, a);
}

/* Fails, leaving the sum alone, past the limit. */
static inline bool
count_add(struct count *sum, struct count c)
{
	const struct count result = count_plus(*sum, c);

	if (!count_fits(result))
		return false;
	*sum = result;
	return true;
}

static inline double
count_real(struct count c)
{
	return (double)c.whole + (double)c.nanos / COUNT_ONE;
}

/* Fails past the limit. */
bool count_multiply(struct count *c, uint64_t factor);
/* Rounds half up at the ninth place. */
struct count count_divide(struct count c, uint32_t divisor);
/* Returns floor(c * times / over), exactly. That must not exceed 2^63, nor may over be 0. */
uint64_t count_scale(struct count c, struct count times, struct count over);
/* Whether part is less than that percentage of whole. */
bool count_under_percent(struct count part, struct count percent, struct count whole);

static inline uint64_t
count_prorate(uint64_t part, uint64_t scale, uint64_t whole)
{
	return count_scale(count_of(part), count_of(scale), count_of(whole));
}

#endif
