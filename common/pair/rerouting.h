/* Tells work that is only reached by another call from work that is new. */
#ifndef COMMON_PAIR_REROUTING_H
#define COMMON_PAIR_REROUTING_H

#include "common/pair/lineage.h"

/*
 * Returns, by label, how much of the growth of a function's total was taken over from other
 * functions. The weights are by node. The caller frees the array.
 */
double *rerouting_measure(const struct call_tree *tree, const struct lineage *lineage,
    size_t labels, const struct amounts *self, const struct amounts *total);

#endif
