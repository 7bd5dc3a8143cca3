/* A call tree in which equal stacks are one node. */
#ifndef COMMON_TREE_H
#define COMMON_TREE_H

#include "common/intern.h"
#include "common/line.h"

/* A node at which a stack ends. */
struct tree_end {
	struct count self[COLUMNS];
	uint32_t node;
};

/* Set the columns, and zero the rest. */
struct tree {
	size_t columns;
	/* A node's first is its parent, an earlier node or NONE; its second is its label. */
	struct pairs nodes;
	struct ids path; /* The nodes of the current stack. */
	struct ids end_of; /* By node: its number among the ends, plus one; or 0. */
	VEC(struct tree_end) ends;
	struct count *totals; /* Set by tree_sum, with as many for each node as there are columns. */
};

/* Extends the current stack. To shorten it, lower the length of the path. */
static inline void
tree_push(struct tree *t, uint32_t label)
{
	const uint32_t parent = t->path.len > 0 ? VEC_LAST(t->path) : NONE;

	VEC_PUSH(t->path, pairs_add(&t->nodes, parent, label));
}

/* Adds self weight to the current stack, which must not be empty. The tree's sum must fit. */
void tree_add(struct tree *t, const struct count *counts);
/* Works out every node's total. No node can be added afterwards. */
void tree_sum(struct tree *t);
/* These set both columns. */
void tree_self(const struct tree *t, uint32_t node, struct count *counts);
void tree_total(const struct tree *t, uint32_t node, struct count *counts);
/* Replaces the labels with those of a node's stack, root first. */
void tree_labels(const struct tree *t, uint32_t node, struct ids *labels);
void tree_free(struct tree *t);

static inline uint32_t
tree_parent(const struct tree *t, uint32_t node)
{
	return t->nodes.at[node].first;
}

static inline uint32_t
tree_label(const struct tree *t, uint32_t node)
{
	return t->nodes.at[node].second;
}

#endif
