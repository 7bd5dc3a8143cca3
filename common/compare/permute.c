#include "common/compare/permute.h"

#include <math.h>

#include "common/base/array.h"
#include "common/folded/line.h"

/* Up to this many splits are all tried; of more, this many are drawn, or enough for alpha. */
enum { SPLITS_MIN = 9999, DRAWS_PER_ALPHA = 50 };
/* Differences this small, relative to the values, come from rounding. */
#define ROUNDING 1e-9

struct test {
	size_t nrows, runs, chosen;
	double *terms; /* By run, then by row. A row's score is the sum over the new runs. */
	double *sums;
	size_t *split; /* Its first runs are the ones taken as new. */
	struct luck luck;
};

double
permute_splits(size_t base_runs, size_t new_runs)
{
	double splits = 1;

	for (size_t i = 1; i <= new_runs; i++)
		splits = splits * (double)(base_runs + i) / (double)i;
	return splits;
}

/* A value's term is its distance from the mean, times the factor. */
struct scale {
	double mean, factor;
};

static struct scale
scale_of(const double *row, const size_t *n)
{
	const size_t runs = n[BEFORE] + n[AFTER];
	double mean = 0, squares = 0;

	for (size_t i = 0; i < runs; i++)
		mean += row[i] / (double)runs;
	for (size_t i = 0; i < runs; i++)
		squares += (row[i] - mean) * (row[i] - mean);
	const double spread = sqrt(squares * (double)n[BEFORE] * (double)n[AFTER] / (double)runs);

	return (struct scale){ mean, spread > fabs(mean) * ROUNDING ? 1 / spread : 0 };
}

double
permute_score(const double *row, const size_t *n)
{
	const struct scale scale = scale_of(row, n);
	double score = 0;

	for (size_t i = 0; i < n[AFTER]; i++)
		score += (row[n[BEFORE] + i] - scale.mean) * scale.factor;
	return score;
}

static void
try_split(struct test *t)
{
	double most = -HUGE_VAL;

	for (size_t row = 0; row < t->nrows; row++)
		t->sums[row] = 0;
	for (size_t i = 0; i < t->chosen; i++)
		for (size_t row = 0; row < t->nrows; row++)
			t->sums[row] += t->terms[t->split[i] * t->nrows + row];
	for (size_t row = 0; row < t->nrows; row++)
		most = MAX(most, t->sums[row]);
	VEC_PUSH(t->luck, most);
}

/* Steps through combinations in lexical order, up to the real one, of the last runs. */
static void
try_all(struct test *t)
{
	for (;;) {
		size_t i = t->chosen;

		while (i > 0 && t->split[i - 1] == t->runs - t->chosen + i - 1)
			i--;
		if (i == 0)
			return;
		try_split(t);
		for (t->split[i - 1]++; i < t->chosen; i++)
			t->split[i] = t->split[i - 1] + 1;
	}
}

/* The seed is fixed, so that a verdict repeats. */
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
}

static int
by_falling_size(const void *a, const void *b)
{
	return ORDER(*(const double *)b, *(const double *)a);
}

struct luck
permute_luck(const double *rows, size_t nrows, const size_t *n, double alpha)
{
	const double enough = MAX(SPLITS_MIN, DRAWS_PER_ALPHA / alpha);
	struct test t = { .nrows = nrows, .runs = n[BEFORE] + n[AFTER], .chosen = n[AFTER] };

	t.terms = mem_zeroed(nrows, t.runs * sizeof(*t.terms));
	t.sums = mem_zeroed(nrows, sizeof(*t.sums));
	t.split = mem_zeroed(t.runs, sizeof(*t.split));
	for (size_t row = 0; row < nrows; row++) {
		const struct scale scale = scale_of(rows + row * t.runs, n);

		for (size_t i = 0; i < t.runs; i++)
			t.terms[i * nrows + row] =
			    (rows[row * t.runs + i] - scale.mean) * scale.factor;
	}
	for (size_t i = 0; i < t.runs; i++)
		t.split[i] = i;
	if (permute_splits(n[BEFORE], n[AFTER]) <= enough)
		try_all(&t);
	else
		try_some(&t, (size_t)enough);
	VEC_SORT(t.luck, by_falling_size);
	free(t.terms);
	free(t.sums);
	free(t.split);
	return t.luck;
}

static bool
is_as_high(const void *best, const void *score)
{
	return *(const double *)best >= *(const double *)score - ROUNDING;
}

/* The real split is one of those that luck could have given. */
double
permute_p(const struct luck *luck, double score)
{
	return (double)(VEC_SEARCH(*luck, &score, is_as_high) + 1) / (double)(luck->len + 1);
}

double
permute_bar(const struct luck *luck, double alpha)
{
	const size_t allowed = (size_t)(alpha * (double)(luck->len + 1) * (1 + ROUNDING));

	return luck->at[MIN(MAX(allowed, 1), luck->len) - 1] + ROUNDING;
}
