/* Warns of two sides that may not be fit to compare. */
#ifndef COMMON_COMPARE_MISMATCH_H
#define COMMON_COMPARE_MISMATCH_H

#include "common/compare/comparison.h"
#include "common/match/lineage.h"

/* The paces must have been measured. The array has the first file of each side. */
void mismatch_warn(const struct comparison *c, const struct lineage *lineage, enum level level,
    const char *const *files);

#endif
