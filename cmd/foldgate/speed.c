/*
 * A slow machine lengthens every part of a run alike, so a part whose share differs between the
 * sides has changed, or else the rest has. The yardstick starts as the whole run, and is cut in two
 * at the path whose share differs most clearly, again and again, until none does. Each time it
 * keeps the piece that is likelier to be unchanged: the larger, unless the other's weight is far
 * steadier.
 */
#include "cmd/foldgate/speed.h"

#include <math.h>

#include "cmd/foldgate/series.h"

/* A share differs if it does by this many standard errors. */
#define CLEAR 4
/* No mean is taken to be surer than this, relative to its size. */
#define ERROR_MIN 0.01
/* Neither piece of a cut is a smaller share than this. */
#define PIECE_MIN 0.02
/* The odds that the smaller piece is the one that changed are the ratio of sizes to this power. */
#define SIZE_POWER 2
/* A new caller of old code adds work more often than it takes some over, by this many errors. */
#define DIRECT_BONUS 2.5
enum { CUTS_MAX = 20 };

struct yardstick {
	const struct main_paths *paths;
	const size_t *n;
	/* As the paths' parts, but 0 for those that were cut off. The first total is the whole. */
	double *parts, *totals;
	double *scratch; /* By run. */
};

struct cut {
	size_t path;
	bool with_callees;
	double clarity; /* In standard errors. */
};

static const double *
piece_of(const struct yardstick *y, struct cut cut)
{
	return (cut.with_callees ? y->totals : y->parts) + cut.path * y->paths->runs;
}

static double
clarity_of(const struct yardstick *y, struct cut cut)
{
	const double *piece = piece_of(y, cut);

	for (size_t run = 0; run < y->paths->runs; run++)
		y->scratch[run] = piece[run] > 0 ? piece[run] / y->totals[run] : 0;
	const struct amounts shares = series_means(y->scratch, y->n);
	const double share = (shares.of[BEFORE] + shares.of[AFTER]) / 2;

	if (share < PIECE_MIN || share > 1 - PIECE_MIN)
		return -1;
	return fabs(amounts_growth(shares)) /
	    hypot(series_error(y->scratch, y->n), ERROR_MIN * share * (1 - share));
}

/* The clarity is negative if there is nowhere to cut. */
static struct cut
find_cut(const struct yardstick *y)
{
	struct cut best = { .clarity = -1 };

	main_paths_sum(y->paths, y->parts, y->totals);
	for (size_t i = 0; i < 2 * y->paths->count; i++) {
		struct cut cut = { i / 2, i % 2 == 0, 0 };

		cut.clarity = clarity_of(y, cut);
		if (cut.clarity > best.clarity)
			best = cut;
	}
	return best;
}

/* The logarithm of the odds that only the machine changed these weights. */
static double
steadiness(const double *weights, const size_t *n)
{
	const struct amounts means = series_means(weights, n);
	const double size = MIN(means.of[BEFORE], means.of[AFTER]);

	if (size <= 0)
		return -HUGE_VAL;
	const double error = hypot(series_error(weights, n), ERROR_MIN * size);
	return SIZE_POWER * log(size) - pow(amounts_growth(means) / error, 2) / 2;
}

static void
make_cut(const struct yardstick *y, struct cut cut)
{
	const struct main_paths *m = y->paths;
	const double *piece = piece_of(y, cut);
	bool *inside = mem_zeroed(m->count, sizeof(*inside));

	for (size_t run = 0; run < m->runs; run++)
		y->scratch[run] = y->totals[run] - piece[run];
	const bool keep_inside = steadiness(piece, y->n) > steadiness(y->scratch, y->n);

	for (size_t path = 0; path < m->count; path++) {
		inside[path] = path == cut.path ||
		    (cut.with_callees && path > 0 && inside[m->parents.at[path]]);
		if (inside[path] != keep_inside)
			memset(y->parts + path * m->runs, 0, m->runs * sizeof(*y->parts));
	}
	free(inside);
}

static struct cut
start_with(const struct yardstick *y, const double *parts)
{
	memcpy(y->parts, parts, y->paths->count * y->paths->runs * sizeof(*parts));
	return find_cut(y);
}

static bool
is_in_every_run(const struct yardstick *y)
{
	for (size_t run = 0; run < y->paths->runs; run++)
		if (y->totals[run] == 0)
			return false;
	return true;
}

void
speed_of_runs(const struct main_paths *paths, const size_t *n, double *slowness)
{
	const struct yardstick y = { paths, n,
		mem_zeroed(paths->count, paths->runs * sizeof(double)),
		mem_zeroed(paths->count, paths->runs * sizeof(double)),
		mem_zeroed(paths->runs, sizeof(double)) };
	const struct cut whole = start_with(&y, paths->parts);
	struct cut cut = start_with(&y, paths->direct_parts);

	if (!is_in_every_run(&y) || cut.clarity > whole.clarity + DIRECT_BONUS)
		cut = start_with(&y, paths->parts);
	for (size_t i = 0; i < CUTS_MAX && cut.clarity > CLEAR; i++) {
		make_cut(&y, cut);
		cut = find_cut(&y);
	}
	/* In a profile of one part, nothing tells the machine from the program. */
	if (whole.clarity >= 0 && is_in_every_run(&y))
		for (size_t run = 0; run < paths->runs; run++)
			slowness[run] = y.totals[run] / series_means(y.totals, n).of[BEFORE];
	free(y.parts);
	free(y.totals);
	free(y.scratch);
}
