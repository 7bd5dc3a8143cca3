/* The heavy part of the call tree, with cycles folded: "a;b;a;b;c" counts as "a;b;c". */
#ifndef FOLDMD_HEAVY_TREE_H
#define FOLDMD_HEAVY_TREE_H

#include "cmd/foldmd/sums.h"
#include "common/profile/call_tree.h"

struct heavy_tree {
	/* Summed, and labelled by key. A child labelled NONE holds its parent's light callees. */
	struct call_tree tree;
	struct ids recurs; /* An id_map that has each node that some stack was cut back to. */
	/* It has every node of this weight in a column, and some lighter ones. */
	struct count least;
};

/* The profile must still be labelled by frame. */
struct heavy_tree heavy_tree_build(const struct sums *p, bool want_all);
void heavy_tree_free(struct heavy_tree *t);

#endif
