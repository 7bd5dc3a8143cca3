/* What each function weighs in each run of a comparison. */
#ifndef COMMON_PAIR_RUN_WEIGHTS_H
#define COMMON_PAIR_RUN_WEIGHTS_H

#include "common/pair/comparison.h"

/* Each has a row for each key, with a cell for each run: the base runs, then the new ones. */
struct run_weights {
	struct count *self, *total;
};

/*
 * Sums the weights by the key that each of the comparison's names maps to, or with no map, by name.
 * A stack counts once in the total of a key that it holds twice.
 */
struct run_weights run_weights_of(
    const struct comparison *c, const uint32_t *key_of_name, size_t keys);
void run_weights_free(struct run_weights *w);

#endif
