/*
 * A run's pace is the median, over the heavy stacks that both sides have, of its weight against the
 * base's. Stacks serve better than functions: a new caller adds to a function, but to no old stack.
 */
#include "cmd/foldmd/pace.h"

/* So many stacks, each with this part of the base, can tell a run's pace. */
enum { WITNESSES_MIN = 5, WITNESS_DIVISOR = 100 };
/* A difference in pace beyond this is the program's, not the machine's. */
#define PACE_MAX 1.5

static int
by_value(const void *a, const void *b)
{
	return ORDER(*(const double *)a, *(const double *)b);
}

static double
pace_of(const struct comparison *c, size_t run, const struct ids *witnesses)
{
	struct count *weights = mem_zeroed(c->tree.ends.len, sizeof(*weights));
	double *ratios = mem_zeroed(witnesses->len, sizeof(*ratios));

	for (size_t i = 0; c->runs.len > 0 && i < c->runs.at[run].len; i++) {
		const struct run_line *line = &c->runs.at[run].at[i];
		struct count *weight = &weights[c->tree.nodes.at[line->node].end];

		*weight = count_plus(*weight, line->weight);
	}
	for (size_t i = 0; i < witnesses->len; i++) {
		const struct count *sums = c->tree.ends.at[witnesses->at[i]].self;
		const struct count weight = c->runs.len > 0 ? weights[witnesses->at[i]] : sums[run];

		ratios[i] =
		    (double)(count_real(weight) * MAX(c->n[BEFORE], 1) / count_real(sums[BEFORE]));
	}
	array_sort(ratios, witnesses->len, sizeof(*ratios), by_value);
	const double median = (ratios[(witnesses->len - 1) / 2] + ratios[witnesses->len / 2]) / 2;

	free(weights);
	free(ratios);
	return MAX(MIN(median, PACE_MAX), 1 / PACE_MAX);
}

double *
pace_find(const struct comparison *c)
{
	const size_t runs = MAX(c->runs.len, COLUMNS);
	double *pace = mem_zeroed(runs, sizeof(*pace));
	struct ids witnesses = { 0 };

	for (uint32_t i = 0; i < c->tree.ends.len; i++) {
		const struct count *self = c->tree.ends.at[i].self;

		if (count_real(self[BEFORE]) * WITNESS_DIVISOR > count_real(c->sums[BEFORE]) &&
		    !count_is_zero(self[AFTER]))
			VEC_PUSH(witnesses, i);
	}
	for (size_t run = 0; run < runs; run++)
		pace[run] = witnesses.len >= WITNESSES_MIN ? pace_of(c, run, &witnesses) : 1;
	free(witnesses.at);
	return pace;
}
