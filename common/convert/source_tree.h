/* Copies a profile's own tree into the stacks, as far as its samples reach. */
#ifndef COMMON_CONVERT_SOURCE_TREE_H
#define COMMON_CONVERT_SOURCE_TREE_H

#include "common/convert/stacks.h"

/* Set the first four members, and zero the rest. The tree must have no cycle. */
struct source_tree {
	uint32_t (*parent)(void *context, uint32_t index); /* NONE at a root. */
	uint32_t (*label)(void *context, uint32_t index);  /* NONE for a frame that is left out. */
	void *context;
	struct stacks *stacks;

	struct ids copies; /* By index: the node, or a mark that it has no frames. */
	struct ids missing;
};

/* Returns the node for an index: NONE for NONE, or if every frame is left out. */
uint32_t source_tree_node(struct source_tree *t, uint32_t index);
void source_tree_free(struct source_tree *t);

#endif
