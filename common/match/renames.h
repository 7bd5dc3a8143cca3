/* Finds functions that changed their name or file between two builds. See folddiff(1). */
#ifndef COMMON_MATCH_RENAMES_H
#define COMMON_MATCH_RENAMES_H

#include "common/match/lineage.h"

struct rename {
	uint32_t name[COLUMNS];
};

/* Heaviest first. */
struct renames {
	struct rename *at;
	size_t len, cap;
};

/*
 * The tree's labels are functions, among the names. Returns the new name of each, which the caller
 * frees, or NULL if none changes. Renames are appended to the list, but for those of names that are
 * minified. That array may be NULL. A function under the least weight of its side is left alone.
 */
uint32_t *renames_find(struct renames *found, const struct lineage *lineage,
    const struct intern *names, const bool *minified, struct amounts least);

#endif
