/* A permutation test of several quantities at once, on the largest of their statistics. */
#ifndef FOLDGATE_PERMUTE_H
#define FOLDGATE_PERMUTE_H

#include <stddef.h>

/* The number of ways to choose which runs are the new ones; it may be infinite. */
double permute_splits(size_t base_runs, size_t new_runs);
/*
 * Each row has a value for each base run, then for each new one. Sets, for each row, how often a
 * split of the runs makes any row grow as clearly as this one did. The chance that any of these
 * is at most alpha by luck alone is itself at most alpha.
 */
void permute_test(
    const double *rows, size_t nrows, size_t base_runs, size_t new_runs, double alpha, double *p);

#endif
