#include "cmd/foldmd/caveats.h"

#include <math.h>

#include "cmd/foldmd/cells.h"
#include "common/compare/pace.h"

/* A difference in pace under this is not worth a sentence. */
#define PACE_NOTABLE 0.08

static void
add_method(struct buf *out, const struct report *r)
{
	const struct changes *ch = &r->changes;

	buf_add_string(
	    out, r->full ? "A change counts as real if it is " : "A change is listed if it is ");
	count_append(out, ch->criteria.threshold);
	buf_add_string(out, "% of the base total or more");
	if (ch->method == METHOD_TEST)
		buf_add_string(
		    out, ", and beyond the spread between runs, by the test of `foldgate`");
	if (ch->method == METHOD_SAMPLING)
		buf_add_string(out, ", and beyond the sampling error");
	if (ch->method == METHOD_SAMPLING && ch->sampling.is_guess) {
		buf_add_string(out, " (the lightest stacks suggest ");
		cells_weight(out, r,
		    count_of((uint64_t)ceil(
			MIN(ch->sampling.sample.of[BEFORE] * (double)r->sums->profile->n[BEFORE],
			    1e18))));
		buf_add_string(out, " a sample)");
	}
	buf_add_string(out, ch->method == METHOD_EXACT ? ", with counts taken as exact.\n" : ".\n");
	if (ch->method == METHOD_SAMPLING)
		buf_add_string(out,
		    "So few runs can mislead: give `--base` directories of five runs a side.\n");
}

/* It is news only where it explains a change of the total. */
static void
add_drift(struct buf *out, const struct report *r)
{
	const struct count *whole = r->changes.whole;
	const double drift = pace_drift(r->comparison) - 1;

	if (fabs(drift) >= PACE_NOTABLE &&
	    (count_real(whole[AFTER]) / count_real(whole[BEFORE]) - 1) / drift >= 0.5)
		buf_printf(out,
		    "Most of the program %s alike, by about %.0f%%, as when the machine or the load differs.\n",
		    drift > 0 ? "grew" : "shrank", 100 * fabs(drift));
}

static void
mention(struct buf *out, const void *report, uint32_t key)
{
	cells_mention(out, report, key);
}

void
caveats_plan(struct report *r, struct section s)
{
	const struct changes *ch = &r->changes;
	const struct finding *unconfirmed = changes_unconfirmed(ch);

	if (ch->fixed_length) {
		changes_add_fixed_length(&s.text, ch, mention, r);
		buf_add_byte(&s.text, '\n');
	} else if (unconfirmed != NULL) {
		buf_add_string(&s.text, "The runs suggest, but cannot confirm, that ");
		mention(&s.text, r, unconfirmed->label);
		buf_add_string(&s.text, " grew.\n");
	}
	add_drift(&s.text, r);
	add_method(&s.text, r);
	if (ch->method == METHOD_TEST && ch->grown.len + ch->fallen.len == 0) {
		changes_add_reach(&s.text, ch);
		buf_add_byte(&s.text, '\n');
	}
	report_add_text(r, s);
}
