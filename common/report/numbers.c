#include "common/report/numbers.h"

#include <inttypes.h>
#include <math.h>

struct scale {
	const char *name;
	uint64_t size;
};

/* The first four are numbered like their units. */
static const struct scale times[] = { { "ns", 1 }, { "us", 1000 }, { "ms", 1000000 },
	{ "s", 1000000000 }, { NULL, 0 } };
static const struct scale sizes[] = { { "B", 1 }, { "KiB", (uint64_t)1 << 10 },
	{ "MiB", (uint64_t)1 << 20 }, { "GiB", (uint64_t)1 << 30 }, { "TiB", (uint64_t)1 << 40 },
	{ NULL, 0 } };

/* In billionths a count is an integer, so that a tie survives the one division that follows. */
static long double
billionths(struct count c)
{
	return (long double)c.whole * COUNT_ONE + c.nanos;
}

static long double
rounded(long double numerator, long double denominator)
{
	return floorl(numerator / denominator + 0.5L);
}

/* Writes a whole number of tenths or hundredths. */
static void
add_fixed(struct buf *out, long double n, int places)
{
	buf_printf(out, "%0*.0Lf", places + 1, n);
	buf_add_byte(out, '.');
	char *point = out->at + out->len - 1 - places;
	memmove(point + 1, point, (size_t)places);
	*point = '.';
}

void
number_weight(struct buf *out, struct count c, enum unit unit)
{
	if (unit > UNIT_BYTES) {
		count_append(out, c);
		return;
	}
	const struct scale *own = unit == UNIT_BYTES ? sizes : &times[unit];
	const struct scale *scale = count_is_zero(c) || unit == UNIT_BYTES ? own : times;
	const long double amount = billionths(c) * (long double)own->size;

	/* 999.96 ms would round to 1000.0, so it is 1.0 s. */
	while (scale[1].name != NULL &&
	    rounded(amount * 10, (long double)scale->size * COUNT_ONE) * (long double)scale->size >=
		(long double)scale[1].size * 10)
		scale++;
	const long double one = (long double)scale->size * COUNT_ONE,
			  hundredths = rounded(amount * 100, one);

	if (scale == own && c.nanos == 0)
		count_append(out, c);
	else if (hundredths < 1000 && fmodl(hundredths, 10) != 0)
		add_fixed(out, hundredths, 2);
	else
		add_fixed(out, rounded(amount * 10, one), 1);
	buf_printf(out, " %s", scale->name);
}

static long double
share_of(struct count part, struct count whole, long double scale)
{
	const bool integers = part.nanos == 0 && whole.nanos == 0;
	const long double a = integers ? count_real(part) : billionths(part),
			  b = integers ? count_real(whole) : billionths(whole);

	return b > 0 ? rounded(a * scale, b) : 0;
}

void
number_share(struct buf *out, struct count part, struct count whole)
{
	add_fixed(out, share_of(part, whole, 1000), 1);
	buf_add_byte(out, '%');
}

void
number_coarse_share(struct buf *out, struct count part, struct count whole)
{
	const long double percent = share_of(part, whole, 100);

	if (percent == 0 && !count_is_zero(part))
		buf_add_string(out, "<1%");
	else
		buf_printf(out, "%.0Lf%%", percent);
}

static struct count
round_to(struct count c, uint32_t nanos)
{
	c = count_plus(c, (struct count){ 0, nanos / 2 });
	c.nanos -= c.nanos % nanos;
	return c;
}

struct count
number_round_mean(struct count mean)
{
	/* A sum of means is a few billionths off, which must not decide a tie. */
	mean = round_to(mean, COUNT_ONE / 10000);
	return round_to(mean, mean.whole >= 100 ? COUNT_ONE : mean.whole > 0 ? COUNT_ONE / 100 : 1);
}

static void
add_sign(struct buf *out, const struct count *counts)
{
	const int order = count_compare(counts[AFTER], counts[BEFORE]);

	if (order != 0)
		buf_add_byte(out, order > 0 ? '+' : '-');
}

void
number_change(struct buf *out, const struct count *counts, enum unit unit)
{
	add_sign(out, counts);
	number_weight(out, count_distance(counts[BEFORE], counts[AFTER]), unit);
}

void
number_relative_change(struct buf *out, const struct count *counts)
{
	if (count_is_zero(counts[BEFORE]) && !count_is_zero(counts[AFTER])) {
		buf_add_string(out, "new");
		return;
	}
	add_sign(out, counts);
	number_share(out, count_distance(counts[BEFORE], counts[AFTER]), counts[BEFORE]);
}

void
number_things(struct buf *out, uint64_t n, const char *singular, const char *plural)
{
	buf_printf(out, "%" PRIu64 " %s", n, n == 1 ? singular : plural);
}
