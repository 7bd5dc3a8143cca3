/* --ignore: takes the weight from each stack that holds a function which matches. */
#ifndef FOLDGATE_IGNORE_H
#define FOLDGATE_IGNORE_H

#include "common/base/pattern.h"
#include "common/compare/comparison.h"

/* The comparison's sums stay as they are, so that the threshold is a share of the full total. */
void ignore_apply(struct comparison *c, struct patterns *patterns);

#endif
