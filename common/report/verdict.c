#include "common/report/verdict.h"

#include <math.h>

const char *const verdict_names[] = { "", "ok", "inconclusive", "regression" };
const char *const quantity_names[] = { [SELF] = "self", [OWN] = "own", [TOTAL] = "total" };

void
verdict_add_meaning(struct buf *out, const struct changes *ch)
{
	static const char *const meanings[] = { [VERDICT_OK] = "Nothing grew by",
		[VERDICT_INCONCLUSIVE] = "The runs suggest, but cannot confirm, a growth of",
		[VERDICT_REGRESSION] = "Something grew by" };

	buf_printf(out, "%s ", meanings[ch->verdict]);
	count_append(out, ch->criteria.threshold);
	buf_printf(out, "%% of the base total or more%s.",
	    ch->verdict != VERDICT_INCONCLUSIVE && !ch->criteria.exact
		? ", beyond the spread between runs"
		: "");
}

/* Tenths say nothing of a large change, and "-0.0" nothing at all. */
static void
add_percent(struct buf *out, double fraction)
{
	buf_printf(out, "%+.*f%%", fabs(fraction) < 0.995, round(1000 * fraction) / 10 + 0.0);
}

void
verdict_add_interval(struct buf *out, const struct changes *ch)
{
	const struct total *t = &ch->total;

	if (isinf(t->high))
		return;
	if (t->is_cpu_time) {
		buf_add_string(out, "CPU time, which is steadier, changed by ");
		add_percent(out, t->change);
		buf_add_string(out, ". ");
	}
	buf_printf(out, "With %g%% confidence, the true change is between ",
	    100 * (1 - count_real(ch->criteria.alpha)));
	add_percent(out, t->low);
	buf_add_string(out, " and ");
	add_percent(out, t->high);
	buf_add_byte(out, '.');
}

void
verdict_add_alike(struct buf *out, const struct changes *ch)
{
	if (ch->grew_alike)
		buf_printf(out,
		    "No one function carries the growth: most of the program grew alike%s.",
		    ch->comparison->paired || ch->criteria.exact
			? ""
			: ", as it also would on a slower machine");
}

void
verdict_add_advice(struct buf *out, const struct changes *ch)
{
	if (ch->fixed_length)
		buf_add_string(out,
		    "What would help: runs that each do the same work, however long that takes.");
	else if (ch->verdict == VERDICT_INCONCLUSIVE && ch->runs_needed > 0)
		buf_printf(out,
		    "What would help: about %zu runs a side, longer runs, or a quieter machine.",
		    ch->runs_needed);
	else if (ch->verdict == VERDICT_INCONCLUSIVE)
		buf_add_string(
		    out, "What would help: many more runs, longer runs, or a quieter machine.");
	else if (ch->verdict == VERDICT_OK && !ch->criteria.exact && isinf(ch->detectable))
		buf_add_string(out,
		    "These runs are too few, or vary too much, to show a slowdown of the whole program.");
	else if (ch->verdict == VERDICT_OK && !ch->criteria.exact)
		buf_printf(out,
		    "The smallest even slowdown that these runs could have shown is about %.*f%%.",
		    ch->detectable < 10, ch->detectable);
}

void
verdict_add_fixed_length(struct buf *out, const struct changes *ch,
    void (*add_key)(struct buf *out, const void *context, uint32_t key), const void *context)
{
	const struct findings *parts[] = { &ch->grown, &ch->fallen };

	buf_add_string(out, "The totals are equal, as in recordings of fixed length: ");
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (parts[i]->len > 0)
			add_key(out, context, parts[i]->at[0].label);
		else
			buf_add_string(out, "the rest");
		buf_add_string(out, i == 0 ? " grew as " : " fell, and either may be the cause.");
	}
}
