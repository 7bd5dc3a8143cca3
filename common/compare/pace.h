/* How much weight each run gave to the same work, since a machine's speed varies between runs. */
#ifndef COMMON_COMPARE_PACE_H
#define COMMON_COMPARE_PACE_H

#include "common/compare/comparison.h"
#include "common/match/lineage.h"

/* Sets the pace of each run. */
void pace_measure(struct comparison *c, const struct lineage *lineage);
/* Sets each pace to 1. */
void pace_forget(struct comparison *c);
/* The mean pace of the new runs. */
double pace_drift(const struct comparison *c);

#endif
