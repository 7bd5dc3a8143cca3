/* Tells work that is only reached by another call from work that is new. */
#ifndef COMMON_COMPARE_REROUTING_H
#define COMMON_COMPARE_REROUTING_H

#include "common/match/lineage.h"

/*
 * Returns, by label, how much of the growth of a function's total was taken over from other
 * functions. The weights are by node. The caller frees the array.
 */
double *rerouting_measure(
    const struct lineage *lineage, const struct amounts *self, const struct amounts *total);
/*
 * Returns, by label, how much own weight a function took over from a caller or a callee, as when
 * a compiler begins or ceases to inline. The caller frees the array.
 */
double *rerouting_inlined(
    const struct lineage *lineage, const struct amounts *total, const struct quantities *of_label);

#endif
