/* Which nodes of the call tree are worth showing, and in what order they earn their place. */
#ifndef FOLDMD_BRANCHES_H
#define FOLDMD_BRANCHES_H

#include "cmd/foldmd/heavy_tree.h"
#include "common/compare/changes.h"

struct branch {
	uint32_t key;
	uint32_t parent; /* An earlier branch, or NONE. */
	struct weights weights;
	struct count importance; /* Its weight, or the largest real change at or below it. */
	uint32_t first_row;      /* It appears once the section has this many rows. */
	bool recurs;
};

/* Each comes before its children, and those come most important first. */
struct branches {
	struct branch *at;
	size_t len, cap;
	size_t rows;
};

/* The changes are NULL if every branch is to count. The caller frees the array. */
struct branches branches_find(
    const struct sums *p, const struct heavy_tree *heavy, const struct changes *changes);

#endif
