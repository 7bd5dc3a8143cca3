#include "common/convert/source_tree.h"

#include "common/base/array.h"

#define NO_FRAMES (NONE - 1)

uint32_t
source_tree_node(struct source_tree *t, uint32_t index)
{
	for (; index != NONE && id_map_get(&t->copies, index) == NONE;
	     index = t->parent(t->context, index))
		VEC_PUSH(t->missing, index);
	uint32_t node =
	    index != NONE && t->copies.at[index] != NO_FRAMES ? t->copies.at[index] : NONE;

	while (t->missing.len > 0) {
		index = t->missing.at[--t->missing.len];
		const uint32_t label = t->label(t->context, index);

		if (label != NONE)
			node = stacks_child(t->stacks, node, label);
		(void)id_map_set(&t->copies, index, MIN(node, NO_FRAMES));
	}
	return node;
}

void
source_tree_free(struct source_tree *t)
{
	VEC_FREE(t->copies);
	VEC_FREE(t->missing);
}
