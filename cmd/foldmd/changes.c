#include "cmd/foldmd/changes.h"

#include <math.h>

#include "cmd/foldmd/cells.h"
#include "common/report/numbers.h"

/* A difference in pace under this is not worth a sentence. */
#define PACE_NOTABLE 0.08

static void
add_noise(struct buf *out, const struct report *r, size_t functions)
{
	const struct noise *n = &r->noise;

	buf_add_string(out, "Not listed: ");
	number_things(out, functions, report_subject(r, false), report_subject(r, true));
	buf_printf(out, " that changed within %s",
	    noise_has_spread(n) ? "the spread between runs" : "the sampling noise");
	if (n->sample_is_guess && !noise_has_spread(n)) {
		buf_add_string(out, " (the lightest stacks suggest ");
		cells_weight(out, r, count_of((uint64_t)ceil(MIN(n->sample[BEFORE], 1e18))));
		buf_add_string(out, " a sample)");
	}
	buf_add_string(out, ", and changes under 0.5% of the total.\n");
}

static void
add_caveats(struct buf *out, const struct noise *n)
{
	const double drift = noise_drift(n) - 1;

	if (fabs(drift) >= PACE_NOTABLE)
		buf_printf(out, "Most stacks %s alike, as when the machine or the load differs.\n",
		    drift > 0 ? "grew" : "shrank");
	if (!noise_has_spread(n))
		buf_add_string(
		    out, "One run a side can mislead: `--base` takes directories of runs.\n");
}

void
changes_plan_noise(struct report *r, struct section s)
{
	const struct noise *n = &r->noise;
	size_t noisy = 0, real = 0;

	for (size_t key = 0; key < r->profile->tallies[VIEW_FUNCTIONS].len; key++) {
		const uint8_t verdict = MAX(n->of_self[VIEW_FUNCTIONS][key], n->of_total[key]);

		noisy += verdict == CHANGE_NOISE;
		real += verdict == CHANGE_REAL;
	}
	if (real == 0)
		buf_printf(&s.text, "**Nothing changed%s.**\n",
		    noisy > 0     ? " beyond the noise"
			: r->full ? ""
				  : " by 0.5% of the total or more");
	if (noisy > 0)
		add_noise(&s.text, r, noisy);
	else if (real > 0 && !r->full)
		buf_add_string(&s.text, "Changes under 0.5% of the total are not listed.\n");
	if (noise_has_samples(n) || noise_has_spread(n))
		add_caveats(&s.text, n);
	report_add_text(r, s);
}

static void
render_renames(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct comparison *c = r->comparison;

	(void)s;
	buf_add_string(out, "Each counts under its new name on both sides.\n\n");
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, "- ");
		cells_introduce(out, r, intern_text(&c->names, c->renames.at[i].name[AFTER]));
		buf_add_string(out, " was ");
		cells_introduce(out, r, intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		buf_add_byte(out, '\n');
	}
}

void
changes_plan_renames(struct report *r, struct section s)
{
	s.render = render_renames;
	s.available = r->comparison->renames.len;
	report_add(r, s, report_minor_rows(r));
}
