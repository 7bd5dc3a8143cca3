#include "common/base/arithmetic.h"

enum { DIGITS = 4, PRODUCT_DIGITS = 2 * DIGITS - 1 };

bool
count_multiply(struct count *c, uint64_t factor)
{
	if (factor > INT64_MAX || (factor > 0 && c->whole > INT64_MAX / factor))
		return false;
	const uint64_t low = c->nanos * (factor % COUNT_ONE);
	const struct count fraction = { c->nanos * (factor / COUNT_ONE) + low / COUNT_ONE,
		(uint32_t)(low % COUNT_ONE) };

	*c = count_of(c->whole * factor);
	return count_add(c, fraction);
}

struct count
count_divide(struct count c, uint32_t divisor)
{
	const uint64_t rest = c.whole % divisor * COUNT_ONE + c.nanos;

	return count_plus(count_of(c.whole / divisor),
	    (struct count){ 0, (uint32_t)((rest + divisor / 2) / divisor) });
}

/* Multiplies as on paper, with digits in base COUNT_ONE. The lowest comes first. */
static void
multiply(uint64_t *product, struct count a, struct count b)
{
	const uint64_t one = COUNT_ONE;
	const uint64_t x[DIGITS] = { a.nanos, a.whole % one, a.whole / one % one,
		a.whole / one / one },
		       y[DIGITS] = { b.nanos, b.whole % one, b.whole / one % one,
			       b.whole / one / one };

	for (size_t i = 0; i < DIGITS; i++)
		for (size_t k = 0; k < DIGITS; k++)
			product[i + k] += x[i] * y[k];
	for (size_t i = 0; i + 1 < PRODUCT_DIGITS; i++) {
		product[i + 1] += product[i] / one;
		product[i] %= one;
	}
}

/* Whether a * b < c * d. */
static bool
is_less(struct count a, struct count b, struct count c, struct count d)
{
	uint64_t left[PRODUCT_DIGITS] = { 0 }, right[PRODUCT_DIGITS] = { 0 };
	size_t i = PRODUCT_DIGITS - 1;

	multiply(left, a, b);
	multiply(right, c, d);
	while (i > 0 && left[i] == right[i])
		i--;
	return left[i] < right[i];
}

uint64_t
count_scale(struct count c, struct count times, struct count over)
{
	if ((c.nanos | times.nanos | over.nanos) == 0 &&
	    (times.whole == 0 || c.whole <= UINT64_MAX / times.whole))
		return c.whole * times.whole / over.whole;
	/* The estimate is good to 48 bits, and a binary search settles the rest. */
	const double estimate = count_real(c) * count_real(times) / count_real(over);
	uint64_t low = (uint64_t)(estimate * (1 - 0x1p-48)),
		 high = (uint64_t)(estimate * (1 + 0x1p-48));

	while (low < high) {
		const uint64_t middle = high - (high - low) / 2;

		if (is_less(c, times, count_of(middle), over))
			high = middle - 1;
		else
			low = middle;
	}
	return low;
}

bool
count_under_percent(struct count part, struct count percent, struct count whole)
{
	return is_less(part, count_of(100), percent, whole);
}
