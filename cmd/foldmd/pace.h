/* How much weight each run gave to the same work, since a machine's speed varies between runs. */
#ifndef FOLDMD_PACE_H
#define FOLDMD_PACE_H

#include "common/pair/comparison.h"

/*
 * Returns a factor for each run, where the mean base run has 1, or all 1 if there is no telling.
 * A diff that was read as it is has two runs. The caller frees the array.
 */
double *pace_find(const struct comparison *c);

#endif
