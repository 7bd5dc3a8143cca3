#include "cmd/foldgate/permute.h"

#include <math.h>
#include <stdbool.h>

#include "common/base/mem.h"

/* Up to this many splits are all tried; of more, this many are drawn, or enough for alpha. */
enum { SPLITS_MIN = 9999, DRAWS_PER_ALPHA = 50 };
/* Differences this small, relative to the values, come from rounding. */
#define ROUNDING 1e-9

/*
 * With each row standardised over all runs, the sum over the new runs rises and falls with the
 * pooled t statistic, and can be compared between rows.
 */
struct test {
	size_t nrows, runs, chosen;
	double *scores; /* By run, then by row. */
	double *sums;
	size_t *split; /* Its first runs are the ones taken as new. */
	VEC(double) maxima;
};

double
permute_splits(size_t base_runs, size_t new_runs)
{
	double splits = 1;

	for (size_t i = 1; i <= new_runs; i++)
		splits = splits * (double)(base_runs + i) / (double)i;
	return splits;
}

static void
standardise(struct test *t, size_t row, const double *values)
{
	double mean = 0, squares = 0;

	for (size_t i = 0; i < t->runs; i++)
		mean += values[i] / (double)t->runs;
	for (size_t i = 0; i < t->runs; i++)
		squares += (values[i] - mean) * (values[i] - mean);
	const double spread = sqrt(squares);
	for (size_t i = 0; i < t->runs && spread > fabs(mean) * ROUNDING; i++)
		t->scores[i * t->nrows + row] = (values[i] - mean) / spread;
}

static void
try_split(struct test *t)
{
	double most = -HUGE_VAL;

	for (size_t row = 0; row < t->nrows; row++)
		t->sums[row] = 0;
	for (size_t i = 0; i < t->chosen; i++)
		for (size_t row = 0; row < t->nrows; row++)
			t->sums[row] += t->scores[t->split[i] * t->nrows + row];
	for (size_t row = 0; row < t->nrows; row++)
		most = MAX(most, t->sums[row]);
	VEC_PUSH(t->maxima, most);
}

/* Steps through combinations in lexical order, until the last runs are the chosen ones. */
static void
try_all(struct test *t)
{
	for (;;) {
		size_t i = t->chosen;

		try_split(t);
		while (i > 0 && t->split[i - 1] == t->runs - t->chosen + i - 1)
			i--;
		if (i == 0)
			return;
		for (t->split[i - 1]++; i < t->chosen; i++)
			t->split[i] = t->split[i - 1] + 1;
	}
}

/* The seed is fixed, so that a verdict repeats. The real split comes last, as in try_all. */
static void
try_some(struct test *t, size_t draws)
{
	uint64_t state = 1;

	for (; draws > 0; draws--) {
		for (size_t i = 0; i < t->chosen; i++) {
			state = state * 6364136223846793005U + 1442695040888963407U;
			const size_t other = i + (size_t)((state >> 32) * (t->runs - i) >> 32),
				     run = t->split[other];

			t->split[other] = t->split[i];
			t->split[i] = run;
		}
		try_split(t);
	}
	for (size_t i = 0; i < t->chosen; i++)
		t->split[i] = t->runs - t->chosen + i;
	try_split(t);
}

void
permute_test(
    const double *rows, size_t nrows, size_t base_runs, size_t new_runs, double alpha, double *p)
{
	const double enough = MAX(SPLITS_MIN, DRAWS_PER_ALPHA / alpha);
	struct test t = { .nrows = nrows, .runs = base_runs + new_runs, .chosen = new_runs };

	t.scores = mem_zeroed(nrows, t.runs * sizeof(*t.scores));
	t.sums = mem_zeroed(nrows, sizeof(*t.sums));
	t.split = mem_zeroed(t.runs, sizeof(*t.split));
	for (size_t row = 0; row < nrows; row++)
		standardise(&t, row, rows + row * t.runs);
	for (size_t i = 0; i < t.runs; i++)
		t.split[i] = i;
	if (permute_splits(base_runs, new_runs) <= enough)
		try_all(&t);
	else
		try_some(&t, (size_t)enough);
	for (size_t row = 0; row < nrows; row++) {
		size_t as_clear = 0;

		for (size_t i = 0; i < t.maxima.len; i++)
			as_clear += t.maxima.at[i] >= t.sums[row] - ROUNDING;
		p[row] = (double)as_clear / (double)t.maxima.len;
	}
	free(t.scores);
	free(t.sums);
	free(t.split);
	free(t.maxima.at);
}
