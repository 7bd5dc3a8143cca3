/* A quantity over the runs: a value for each base run, then for each new one. */
#ifndef FOLDGATE_SERIES_H
#define FOLDGATE_SERIES_H

#include "common/pair/lineage.h"

/* Each function takes the number of runs on each side. */

struct amounts series_means(const double *values, const size_t *n);
/* The standard deviation between the runs of a side, pooled. */
double series_spread(const double *values, const size_t *n);
/* The standard error of the difference between the means. */
double series_error(const double *values, const size_t *n);

#endif
