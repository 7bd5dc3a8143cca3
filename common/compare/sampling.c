#include "common/compare/sampling.h"

#include <math.h>

/* Fewer stacks than this show no pattern. */
enum { STACKS_MIN = 20 };
/* Samples differ in weight by up to this factor, and some stack has at least that many. */
#define JITTER 1.25
#define HEAVIEST_SAMPLES_MIN 10
/* Each sampled weight is allowed this much more error, for the compiler and the caches. */
#define UNSEEN_SPREAD 0.05

double
sampling_weight(const struct header *h, size_t side, struct count total, size_t runs)
{
	static const double per_microsecond[] = { 1e3, 1, 1e-3, 1e-6 };
	const struct header_side *s = &h->sides[side];
	double weight = 0;

	if (h->unit == UNIT_SAMPLES)
		return 1 / (double)runs;
	if (s->has[FIGURE_SAMPLES] && !count_is_zero(s->figure[FIGURE_SAMPLES])) {
		const double idle = s->has[FIGURE_IDLE] ? count_real(s->figure[FIGURE_IDLE]) : 0;

		weight = (count_real(total) + idle) / count_real(s->figure[FIGURE_SAMPLES]);
	}
	/* A filter may have dropped stacks that the header still counts. */
	if (h->unit <= UNIT_S && s->has[FIGURE_INTERVAL_US]) {
		const double interval =
		    count_real(s->figure[FIGURE_INTERVAL_US]) * per_microsecond[h->unit];

		weight = MAX(weight, interval / (double)runs);
	}
	return weight;
}

/* In a sampled profile many stacks were caught just once, and few weigh less than those. */
static double
guess_sample(const struct run *run)
{
	size_t near = 0;

	if (run->len < STACKS_MIN)
		return 0;
	double *weights = mem_zeroed(run->len, sizeof(*weights));

	for (size_t i = 0; i < run->len; i++)
		weights[i] = count_real(run->at[i].weight);
	array_sort_reals(weights, run->len);
	const double light = weights[run->len / 6], heaviest = weights[run->len - 1];

	for (size_t i = 0; i < run->len; i++)
		near += weights[i] <= light * JITTER && weights[i] >= light / JITTER;
	free(weights);
	return near * 5 >= run->len && heaviest >= HEAVIEST_SAMPLES_MIN * light ? light : 0;
}

struct sampling
sampling_of(const struct comparison *c, const struct header *h)
{
	struct count totals[] = { c->profile->sums[BEFORE], c->profile->sums[AFTER] };
	struct sampling s = { 0 };

	profile_means(c->profile, totals);
	for (size_t side = 0; side < COLUMNS; side++)
		s.sample.of[side] = sampling_weight(h, side, totals[side], c->profile->n[side]);
	if (s.sample.of[BEFORE] > 0 || s.sample.of[AFTER] > 0)
		return s;
	const double before = guess_sample(&c->profile->runs.at[0]),
		     after = guess_sample(&VEC_LAST(c->profile->runs));

	for (size_t side = 0; side < COLUMNS; side++)
		s.sample.of[side] = MAX(before, after) / (double)c->profile->n[side];
	s.is_guess = s.sample.of[BEFORE] > 0;
	return s;
}

bool
sampling_is_beyond_error(const struct sampling *s, struct amounts means, double total)
{
	const double change = fabs(amounts_growth(means));
	double variance = 0;

	/* A side that drew no sample might have drawn one. */
	for (size_t side = 0; side < COLUMNS; side++)
		if (s->sample.of[side] > 0)
			variance += s->sample.of[side] * MAX(means.of[side], s->sample.of[side]) +
			    pow(UNSEEN_SPREAD * means.of[side], 2);
	/* The smaller a change, the more functions could show it by chance, so the more it needs.
	 */
	return change > 0 && change >= MAX(1.5 + log(total / change) / 2, 2) * sqrt(variance);
}
