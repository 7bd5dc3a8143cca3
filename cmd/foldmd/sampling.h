/* How much one sample weighs, which limits what a profile can show. */
#ifndef FOLDMD_SAMPLING_H
#define FOLDMD_SAMPLING_H

#include "common/pair/comparison.h"

/* Returns what one sample adds to a side's total, a mean of runs; or 0 if the header cannot tell.
 */
double sampling_weight(const struct header *h, size_t side, struct count total, size_t runs);
/* Sets that for both sides from the stacks' weights, and returns true, if those look sampled. */
bool sampling_guess(const struct comparison *c, double *weights);

#endif
