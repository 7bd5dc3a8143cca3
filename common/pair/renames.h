/* Finds functions that changed their name or file between two builds. See foldgate(1). */
#ifndef COMMON_PAIR_RENAMES_H
#define COMMON_PAIR_RENAMES_H

#include "common/stack/call_tree.h"

struct rename {
	uint32_t name[COLUMNS];
	double total[COLUMNS]; /* In a mean run. */
};

/* Heaviest first. */
struct renames {
	struct rename *at;
	size_t len, cap;
};

/*
 * The tree's labels are functions, among the names, and each column is the sum of so many runs.
 * The caller frees the array.
 */
struct renames renames_find(
    const struct call_tree *tree, const struct intern *names, const size_t *runs);

#endif
