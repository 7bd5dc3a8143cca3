#include "common/base/arithmetic.h"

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

uint64_t
count_prorate(uint64_t part, uint64_t scale, uint64_t whole)
{
	uint64_t quotient = 0, remainder = 0;

	if (scale == 0 || part <= UINT64_MAX / scale)
		return part * scale / whole;
	/* Long multiplication in binary. Operands are under 2^63, so the remainder fits. */
	for (int bit = 63; bit >= 0; bit--) {
		quotient = quotient * 2 + remainder * 2 / whole;
		remainder = remainder * 2 % whole + (scale >> bit & 1) * part;
		quotient += remainder / whole;
		remainder %= whole;
	}
	return quotient;
}

bool
count_under_percent(struct count part, struct count percent, struct count whole)
{
	/* In billionths the percentage is an integer, so equal sides round alike. */
	const long double billionths = (long double)percent.whole * COUNT_ONE + percent.nanos;

	return count_real(part) * (100.0L * COUNT_ONE) < billionths * count_real(whole);
}
