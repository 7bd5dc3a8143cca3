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
permute_splits(struct design d)
{
	double splits = 1;

	for (size_t i = 1; i <= d.n[AFTER]; i++)
		splits = d.paired ? splits * 2 : splits * (double)(d.n[BEFORE] + i) / (double)i;
	return splits;
}

/* Writes a row's terms, so many places apart: each value's distance from its mean, to scale. */
static void
find_terms(double *terms, size_t stride, const double *row, struct design d)
{
	const size_t n = d.n[BEFORE], runs = n + d.n[AFTER];
	double mean = 0, squares = d.floor;

	for (size_t i = 0; i < runs; i++)
		mean += row[i] / (double)runs;
	for (size_t i = 0; i < runs; i++) {
		terms[i * stride] = d.paired ? (row[i] - row[(i + n) % runs]) / 2 : row[i] - mean;
		squares += terms[i * stride] * terms[i * stride];
	}
	const double spread = sqrt(squares * (double)n * (double)d.n[AFTER] / (double)runs);

	for (size_t i = 0; i < runs; i++)
		terms[i * stride] *= spread > fabs(mean) * ROUNDING ? 1 / spread : 0;
}

double
permute_score(const double *row, struct design d)
{
	double *terms = mem_zeroed(d.n[BEFORE] + d.n[AFTER], sizeof(*terms)), score = 0;

	find_terms(terms, 1, row, d);
	for (size_t i = 0; i < d.n[AFTER]; i++)
		score += terms[d.n[BEFORE] + i];
	free(terms);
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

/* Bit i of a way says that round i keeps its sides. The last way is the real one. */
static void
try_all_pairs(struct test *t)
{
	for (size_t way = 0; way + 1 < (size_t)1 << t->chosen; way++) {
		for (size_t i = 0; i < t->chosen; i++)
			t->split[i] = i + (way >> i & 1) * t->chosen;
		try_split(t);
	}
}

static size_t
draw_below(uint64_t *state, size_t limit)
{
	*state = *state * 6364136223846793005U + 1442695040888963407U;
	return (size_t)((*state >> 32) * limit >> 32);
}

/* The seed is fixed, so that a verdict repeats. */
static void
try_some(struct test *t, bool paired, size_t draws)
{
	uint64_t state = 1;

	for (; draws > 0; draws--) {
		for (size_t i = 0; i < t->chosen; i++) {
			const size_t other = i +
			    (paired ? draw_below(&state, 2) * t->chosen
				    : draw_below(&state, t->runs - i));
			const size_t run = t->split[other];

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
permute_luck(const double *rows, size_t nrows, struct design d, double alpha)
{
	const double enough = MAX(SPLITS_MIN, DRAWS_PER_ALPHA / alpha);
	struct test t = { .nrows = nrows, .runs = d.n[BEFORE] + d.n[AFTER], .chosen = d.n[AFTER] };

	t.terms = mem_zeroed(nrows, t.runs * sizeof(*t.terms));
	t.sums = mem_zeroed(nrows, sizeof(*t.sums));
	t.split = mem_zeroed(t.runs, sizeof(*t.split));
	for (size_t row = 0; row < nrows; row++)
		find_terms(t.terms + row, nrows, rows + row * t.runs, d);
	for (size_t i = 0; i < t.runs; i++)
		t.split[i] = i;
	if (permute_splits(d) > enough)
		try_some(&t, d.paired, (size_t)enough);
	else if (d.paired)
		try_all_pairs(&t);
	else
		try_all(&t);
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
