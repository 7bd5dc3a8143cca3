/* A permutation test of several quantities at once, on the largest of their statistics. */
#ifndef COMMON_COMPARE_PERMUTE_H
#define COMMON_COMPARE_PERMUTE_H

#include <stdbool.h>
#include <stddef.h>

/*
 * A row has a value for each base run, then for each new one. Its score is the correlation between
 * its values and being new, which rises and falls with Student's t.
 */
struct design {
	const size_t *n; /* How many runs each side has. */
	bool paired;  /* A run can change sides only with its partner, and is measured from it. */
	double floor; /* It is added to the sum of each row's squared distances from its mean. */
};

/* For each other way to choose the new runs, the highest score of any row. Highest first. */
struct luck {
	double *at;
	size_t len, cap;
};

/* The number of ways to choose which runs are the new ones; it may be infinite. */
double permute_splits(struct design d);
double permute_score(const double *row, struct design d);
/* Of many splits, it draws enough to tell a chance of alpha. The caller frees the array. */
struct luck permute_luck(const double *rows, size_t nrows, struct design d, double alpha);
/* The chance that luck alone gives any row this score. */
double permute_p(const struct luck *luck, double score);

#endif
