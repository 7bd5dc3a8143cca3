#include "common/report/numbers.h"

#include <inttypes.h>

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

/* Returns c * factor / over, rounded half up; or UINT64_MAX if that has 19 digits or so. */
static uint64_t
rounded(struct count c, uint64_t factor, struct count over)
{
	if (count_is_zero(over))
		return 0;
	if (count_real(c) * (double)factor / count_real(over) > 4e18)
		return UINT64_MAX;
	return (count_scale(c, count_of(2 * factor), over) + 1) / 2;
}

/* Writes c * factor / over, to at most two places. */
static void
add_ratio(struct buf *out, struct count c, uint64_t factor, struct count over, int places)
{
	const uint64_t one = places == 2 ? 100
	    : places == 1                ? 10
					 : 1,
		       n = rounded(c, factor * one, over);

	if (n == UINT64_MAX)
		buf_printf(out, "%.*f", places, count_real(c) * (double)factor / count_real(over));
	else if (places == 0)
		buf_printf(out, "%" PRIu64, n);
	else
		buf_printf(out, "%" PRIu64 ".%0*" PRIu64, n / one, places, n % one);
}

void
number_weight(struct buf *out, struct count c, enum unit unit)
{
	if (unit > UNIT_BYTES) {
		count_append(out, number_round_mean(c));
		return;
	}
	const struct scale *own = unit == UNIT_BYTES ? sizes : &times[unit];
	const struct scale *scale = count_is_zero(c) || unit == UNIT_BYTES ? own : times;

	/* 999.96 ms would round to 1000.0, so it is 1.0 s. */
	while (scale[1].name != NULL &&
	    rounded(c, own->size * 10, count_of(scale->size)) >= scale[1].size / scale->size * 10)
		scale++;
	const uint64_t hundredths = rounded(c, own->size * 100, count_of(scale->size));

	if (scale == own && c.nanos == 0)
		count_append(out, c);
	else
		add_ratio(out, c, own->size, count_of(scale->size),
		    hundredths < 1000 && hundredths % 10 != 0 ? 2 : 1);
	buf_printf(out, " %s", scale->name);
}

void
number_share(struct buf *out, struct count part, struct count whole)
{
	add_ratio(out, part, 100, whole, 1);
	buf_add_byte(out, '%');
}

void
number_coarse_share(struct buf *out, struct count part, struct count whole)
{
	if (rounded(part, 100, whole) == 0 && !count_is_zero(part))
		buf_add_string(out, "<1");
	else
		add_ratio(out, part, 100, whole, 0);
	buf_add_byte(out, '%');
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
	if (mean.whole == 0 && mean.nanos < COUNT_ONE / 100)
		return mean;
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
	/* Bare counts are rounded first, so that the figures of a row add up. */
	const bool bare = unit > UNIT_BYTES;
	const struct count shown[] = { bare ? number_round_mean(counts[BEFORE]) : counts[BEFORE],
		bare ? number_round_mean(counts[AFTER]) : counts[AFTER] };

	add_sign(out, shown);
	number_weight(out, count_distance(shown[BEFORE], shown[AFTER]), unit);
}

void
number_relative_change(struct buf *out, const struct count *counts)
{
	if (number_is_manifold(counts)) {
		buf_add_string(out, count_is_zero(counts[BEFORE]) ? "new" : ">+1000%");
		return;
	}
	add_sign(out, counts);
	number_share(out, count_distance(counts[BEFORE], counts[AFTER]), counts[BEFORE]);
}

bool
number_is_manifold(const struct count *counts)
{
	return count_real(counts[AFTER]) > 11 * count_real(counts[BEFORE]);
}

void
number_things(struct buf *out, uint64_t n, const char *singular, const char *plural)
{
	buf_printf(out, "%" PRIu64 " %s", n, n == 1 ? singular : plural);
}
