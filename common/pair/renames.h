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

#endif
