/* A permutation test of several quantities at once, on the largest of their statistics. */
#ifndef COMMON_COMPARE_PERMUTE_H
#define COMMON_COMPARE_PERMUTE_H

#include <stddef.h>

/*
 * A row has a value for each base run, then for each new one; n has the number of each. Its score
 * is the correlation between its values and being new, which rises and falls with Student's t.
 */

/* For each other way to choose the new runs, the highest score of any row. Highest first. */
struct luck {
	double *at;
	size_t len, cap;
};

/* The number of ways to choose which runs are the new ones; it may be infinite. */
double permute_splits(size_t base_runs, size_t new_runs);
double permute_score(const double *row, const size_t *n);
/* Of many splits, it draws enough to tell a chance of alpha. The caller frees the array. */
struct luck permute_luck(const double *rows, size_t nrows, const size_t *n, double alpha);
/* The chance that luck alone gives any row this score. */
double permute_p(const struct luck *luck, double score);
/* The score to pass for a chance of at most alpha, which must be within reach. */
double permute_bar(const struct luck *luck, double alpha);

#endif
