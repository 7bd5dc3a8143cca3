#include "common/base/count.h"

/* Beyond this an exponent changes nothing: no line has so many digits. */
#define EXPONENT_MAX 1000000000

struct decimal {
	struct text whole, fraction;
	int64_t exponent;
};

static struct text
take_digits(struct text *t)
{
	const struct text digits = text_slice(*t, 0, text_span(*t, is_digit));

	*t = text_from(*t, digits.len);
	return digits;
}

static bool
take_minus(struct text *t)
{
	return !text_take(t, TEXT("+")) && text_take(t, TEXT("-"));
}

static enum count_syntax
split(struct text t, struct decimal *d)
{
	const bool negative = take_minus(&t);

	d->whole = take_digits(&t);
	d->fraction = text_take(&t, TEXT(".")) ? take_digits(&t) : TEXT("");
	d->exponent = 0;
	if (d->whole.len + d->fraction.len == 0)
		return COUNT_NO_NUMBER;
	if (text_take(&t, TEXT("e")) || text_take(&t, TEXT("E"))) {
		const bool down = take_minus(&t);
		const struct text digits = take_digits(&t);
		uint64_t n = 0;

		if (digits.len == 0)
			return COUNT_MALFORMED;
		if (!text_to_unsigned(digits, 10, &n) || n > EXPONENT_MAX)
			n = EXPONENT_MAX;
		d->exponent = down ? -(int64_t)n : (int64_t)n;
	}
	return t.len > 0 ? COUNT_MALFORMED : negative ? COUNT_NEGATIVE : COUNT_OK;
}

/* The digits are numbered from 0, ignoring the point, with zeros on either side. */
static unsigned
digit_at(const struct decimal *d, int64_t i)
{
	if (i < 0 || i >= (int64_t)(d->whole.len + d->fraction.len))
		return 0;
	const size_t at = (size_t)i;
	const char *digit =
	    at < d->whole.len ? &d->whole.ptr[at] : &d->fraction.ptr[at - d->whole.len];

	return (unsigned)(*digit - '0');
}

enum count_syntax
count_parse(struct text t, int shift, struct count *c)
{
	struct decimal d;
	const enum count_syntax syntax = split(t, &d);

	if (syntax != COUNT_OK && syntax != COUNT_NEGATIVE)
		return syntax;
	const int64_t digits = (int64_t)(d.whole.len + d.fraction.len);
	const int64_t point = (int64_t)d.whole.len + d.exponent + shift;

	*c = count_of(0);
	for (int64_t i = 0; i < point && (i < digits || c->whole > 0); i++) {
		if (c->whole > INT64_MAX / 10)
			return COUNT_TOO_LARGE;
		c->whole = c->whole * 10 + digit_at(&d, i);
	}
	if (point < digits) {
		for (int64_t i = point; i < point + 9; i++)
			c->nanos = c->nanos * 10 + digit_at(&d, i);
		*c = count_plus(*c, (struct count){ 0, digit_at(&d, point + 9) >= 5 });
	}
	return count_fits(*c) ? syntax : COUNT_TOO_LARGE;
}

size_t
count_format(char *out, struct count c)
{
	size_t n = 1;

	for (uint64_t rest = c.whole; rest >= 10; rest /= 10)
		n++;
	for (size_t i = n; i-- > 0; c.whole /= 10)
		out[i] = (char)('0' + c.whole % 10);
	if (c.nanos > 0)
		out[n++] = '.';
	for (uint32_t place = COUNT_ONE / 10; c.nanos > 0 && place > 0; place /= 10) {
		out[n++] = (char)('0' + c.nanos / place);
		c.nanos %= place;
	}
	return n;
}

void
count_append(struct buf *b, struct count c)
{
	VEC_RESERVE(*b, b->len + COUNT_TEXT_MAX);
	b->len += count_format(b->at + b->len, c);
}
