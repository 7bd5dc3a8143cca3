#include "common/compare/sampling.h"

#include <math.h>

/* Fewer stacks than this show no pattern. */
enum { STACKS_MIN = 20 };
/* Samples differ in weight by up to this factor, and some stack has at least that many. */
#define JITTER 1.25
#define HEAVIEST_SAMPLES_MIN 10
/* Each sampled weight is allowed this much more error, for the compiler and the caches. */
#define UNSEEN_SPREAD 0.05
/*
 * A change of this many standard errors is beyond luck: for a new function, the square of it in
 * samples.
 */
#define LUCK_ERRORS 3.0
/* Some profilers measure their interval, so it can differ by this factor at one rate. */
#define RATES_ALIKE 1.2

double
sampling_weight(const struct profile *p, size_t side)
{
	const struct header *h = p->header;
	const struct header_side *s = &h->sides[side];
	const size_t runs = p->n[side];
	double weight = 0;

	if (h->unit == UNIT_SAMPLES)
		return 1 / (double)runs;
	if (s->has[FIGURE_SAMPLES] && !count_is_zero(s->figure[FIGURE_SAMPLES])) {
		const double idle = s->has[FIGURE_IDLE] ? count_real(s->figure[FIGURE_IDLE]) : 0;

		weight = (count_real(p->sums[side]) / (double)runs + idle) /
		    count_real(s->figure[FIGURE_SAMPLES]);
	}
	/* A filter may have dropped stacks that the header still counts. */
	if (h->unit <= UNIT_S && s->has[FIGURE_INTERVAL_US]) {
		const double interval =
		    count_real(s->figure[FIGURE_INTERVAL_US]) / unit_microseconds(h->unit);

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
sampling_of(const struct profile *p)
{
	return (struct sampling){ { { sampling_weight(p, BEFORE), sampling_weight(p, AFTER) } },
		false };
}

bool
sampling_complete(struct sampling *s, const struct profile *p)
{
	double sample = 0;

	if (s->sample.of[BEFORE] > 0 || s->sample.of[AFTER] > 0)
		return true;
	for (size_t run = 0; run < p->runs.len; run++) {
		const double guess = guess_sample(&p->runs.at[run]);

		sample = MAX(sample, guess);
	}
	for (size_t side = 0; side < COLUMNS; side++)
		s->sample.of[side] = sample / (double)p->n[side];
	s->is_guess = sample > 0;
	return s->is_guess;
}

struct amounts
sampling_least_telling(const struct sampling *s, const struct profile *p)
{
	struct amounts least = s->sample;

	for (size_t side = 0; side < COLUMNS; side++)
		least.of[side] *= LUCK_ERRORS * LUCK_ERRORS * (double)p->n[side];
	return least;
}

bool
sampling_is_beyond_luck(const struct sampling *s, struct amounts means)
{
	const double variance =
	    s->sample.of[BEFORE] * means.of[BEFORE] + s->sample.of[AFTER] * means.of[AFTER];

	return fabs(amounts_growth(means)) >= LUCK_ERRORS * sqrt(variance);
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
	/* A smaller change needs more, since more functions could show it by chance. */
	return change > 0 && change >= MAX(1.5 + log(total / change) / 2, 2) * sqrt(variance);
}

void
sampling_check_rates(enum unit unit, const struct run *runs, size_t n)
{
	struct amounts shortest = { { HUGE_VAL, HUGE_VAL } }, longest = { { 0 } };

	for (const struct run *r = runs; r < runs + n; r++) {
		const double interval = count_real(r->header.figure[FIGURE_INTERVAL_US]);

		if (unit != UNIT_SAMPLES || !r->header.has[FIGURE_INTERVAL_US] ||
		    (r->header.kind[0] != '\0' && !header_is_clock(r->header.kind)))
			return;
		shortest.of[r->side] = MIN(shortest.of[r->side], interval);
		longest.of[r->side] = MAX(longest.of[r->side], interval);
	}
	for (size_t side = 0; side < COLUMNS; side++)
		if (shortest.of[side] > RATES_ALIKE * longest.of[!side])
			die("the base side has a sample every %g us and the new side every %g us, so their counts cannot be compared; record both at one rate, or compare shares with folddiff -n",
			    longest.of[BEFORE], longest.of[AFTER]);
}
