/* A call tree in which equal stacks are one node. */
#ifndef COMMON_PROFILE_CALL_TREE_H
#define COMMON_PROFILE_CALL_TREE_H

#include "common/base/intern.h"
#include "common/folded/line.h"

struct tree_node {
	uint32_t parent; /* An earlier node, or NONE. */
	uint32_t label;
	uint32_t first_child, next_sibling, end; /* Each may be NONE. Node 0 is the first root. */
};

/* A node at which a stack ends. */
struct tree_end {
	struct count self[COLUMNS];
	uint32_t node;
};

/* Empty when zeroed. */
struct call_tree {
	VEC(struct tree_node) nodes;
	/* Only the children after a node's first few are hashed, by parent and label. */
	struct pairs siblings;
	struct ids node_of_sibling;
	struct ids path; /* The nodes of the current stack. */
	VEC(struct tree_end) ends;
	struct count *totals; /* Set by tree_sum: one for each node and column. */
	size_t columns;
};

/* A pass over the nodes, each before its children. */
struct tree_cursor {
	uint32_t node; /* NONE at the end, when the cursor holds nothing any more. */
	uint32_t depth;
	VEC(struct pair) siblings; /* The nodes to come back to, with their depths. */
};

/* Finds or makes a node. The parent of a root is NONE. */
uint32_t tree_child(struct call_tree *t, uint32_t parent, uint32_t label);
/* Extends the current stack by several frames. */
void tree_push_all(struct call_tree *t, const uint32_t *labels, size_t n);
/* Adds self weight, in both columns. The tree's sum must fit. */
void tree_add_to(struct call_tree *t, uint32_t node, const struct count *counts);
/* Frees what only tree_child needs. No node can be added afterwards. */
void tree_close(struct call_tree *t);
/* Closes the tree, and works out every node's total. */
void tree_sum(struct call_tree *t, size_t columns);
/* These set both columns. */
void tree_self(const struct call_tree *t, uint32_t node, struct count *counts);
void tree_total(const struct call_tree *t, uint32_t node, struct count *counts);
/* Closes the tree, and orders the children of each node. */
void tree_sort(struct call_tree *t, const uint32_t *rank_of_label);
/* Replaces the labels with those of a node's stack, root first. */
void tree_labels(const struct call_tree *t, uint32_t node, struct ids *labels);
void tree_free(struct call_tree *t);

/* Extends the current stack. To shorten it, lower the length of the path. */
static inline void
tree_push(struct call_tree *t, uint32_t label)
{
	const uint32_t node = tree_child(t, t->path.len > 0 ? VEC_LAST(t->path) : NONE, label);

	VEC_PUSH(t->path, node);
}

/* Makes a label the current stack's frame at a depth, keeping those below it if it already is. */
static inline uint32_t
tree_step(struct call_tree *t, size_t depth, uint32_t label)
{
	if (depth >= t->path.len || t->nodes.at[t->path.at[depth]].label != label) {
		t->path.len = depth;
		tree_push(t, label);
	}
	return t->path.at[depth];
}

/* Adds self weight to the current stack, which must not be empty. */
static inline void
tree_add(struct call_tree *t, const struct count *counts)
{
	tree_add_to(t, VEC_LAST(t->path), counts);
}

static inline uint32_t
tree_parent(const struct call_tree *t, uint32_t node)
{
	return t->nodes.at[node].parent;
}

static inline uint32_t
tree_label(const struct call_tree *t, uint32_t node)
{
	return t->nodes.at[node].label;
}

/* The other roots are its siblings. NONE if the tree is empty. */
static inline uint32_t
tree_first_root(const struct call_tree *t)
{
	return t->nodes.len > 0 ? 0 : NONE;
}

static inline struct tree_cursor
tree_start(const struct call_tree *t)
{
	return (struct tree_cursor){ .node = tree_first_root(t) };
}

static inline void
tree_next(const struct call_tree *t, struct tree_cursor *c)
{
	const struct tree_node *n = &t->nodes.at[c->node];

	if (n->next_sibling != NONE)
		VEC_PUSH(c->siblings, (struct pair){ n->next_sibling, c->depth });
	c->node = n->first_child;
	c->depth++;
	if (c->node == NONE && c->siblings.len > 0) {
		c->node = VEC_LAST(c->siblings).first;
		c->depth = c->siblings.at[--c->siblings.len].second;
	} else if (c->node == NONE) {
		VEC_FREE(c->siblings);
	}
}

#endif
