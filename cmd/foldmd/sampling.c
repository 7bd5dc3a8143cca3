#include "cmd/foldmd/sampling.h"

/* Fewer stacks than this show no pattern. */
enum { STACKS_MIN = 20 };
/* Samples differ in weight by up to this factor, and some stack has at least that many. */
#define JITTER 1.25
#define HEAVIEST_SAMPLES_MIN 10

struct stack_weights {
	double *at;
	size_t len, cap;
};

double
sampling_weight(const struct header *h, size_t side, struct count total, size_t runs)
{
	static const double per_microsecond[] = { 1e3, 1, 1e-3, 1e-6 };
	const struct header_side *s = &h->sides[side];
	double weight = 0;

	if (h->unit == UNIT_SAMPLES)
		return 1 / (double)runs;
	if (s->has[FIGURE_SAMPLES] && !count_is_zero(s->figure[FIGURE_SAMPLES])) {
		const long double idle =
		    s->has[FIGURE_IDLE] ? count_real(s->figure[FIGURE_IDLE]) : 0;

		weight =
		    (double)((count_real(total) + idle) / count_real(s->figure[FIGURE_SAMPLES]));
	}
	/* A filter may have dropped stacks that the header still counts. */
	if (h->unit <= UNIT_S && s->has[FIGURE_INTERVAL_US]) {
		const double interval =
		    (double)count_real(s->figure[FIGURE_INTERVAL_US]) * per_microsecond[h->unit];

		weight = MAX(weight, interval / (double)runs);
	}
	return weight;
}

static int
by_value(const void *a, const void *b)
{
	return ORDER(*(const double *)a, *(const double *)b);
}

/* In a sampled profile many stacks were caught just once, and few weigh less than those. */
static double
lightest_cluster(struct stack_weights *weights)
{
	size_t near = 0;

	if (weights->len < STACKS_MIN)
		return 0;
	VEC_SORT(*weights, by_value);
	const double light = weights->at[weights->len / 6];

	for (size_t i = 0; i < weights->len; i++)
		near += weights->at[i] <= light * JITTER && weights->at[i] >= light / JITTER;
	return near * 5 >= weights->len && VEC_LAST(*weights) >= HEAVIEST_SAMPLES_MIN * light
	    ? light
	    : 0;
}

static void
add_weight(struct stack_weights *weights, struct count weight)
{
	if (!count_is_zero(weight))
		VEC_PUSH(*weights, (double)count_real(weight));
}

/* Counts that were the same in several runs are exact. */
static bool
repeats_exactly(const struct comparison *c, size_t side)
{
	const size_t first = side == AFTER ? c->n[BEFORE] : 0;

	return c->n[side] > 1 &&
	    count_compare(c->runs.at[first].total, c->runs.at[first + 1].total) == 0;
}

bool
sampling_guess(const struct comparison *c, double *weights)
{
	struct stack_weights stacks = { 0 };
	double sample = 0;

	if (repeats_exactly(c, BEFORE) || repeats_exactly(c, AFTER))
		return false;
	for (size_t side = 0; side < COLUMNS; side++) {
		const struct run *run =
		    c->n[side] > 1 ? &c->runs.at[side == AFTER ? c->n[BEFORE] : 0] : NULL;

		stacks.len = 0;
		for (size_t i = 0; i < (run != NULL ? run->len : c->tree.ends.len); i++)
			add_weight(&stacks,
			    run != NULL ? run->at[i].weight : c->tree.ends.at[i].self[side]);
		const double cluster = lightest_cluster(&stacks);

		sample = MAX(sample, cluster);
	}
	free(stacks.at);
	for (size_t side = 0; side < COLUMNS; side++)
		weights[side] = sample / (double)MAX(c->n[side], 1);
	return sample > 0;
}
