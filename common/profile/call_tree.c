#include "common/profile/call_tree.h"

uint32_t
tree_child(struct call_tree *t, uint32_t parent, uint32_t label)
{
	uint32_t node = (uint32_t)t->nodes.len;

	if (node >= INT32_MAX)
		die("out of memory");
	if (parent != NONE && t->nodes.at[parent].first_child == NONE) {
		t->nodes.at[parent].first_child = node;
	} else if (parent != NONE && tree_label(t, t->nodes.at[parent].first_child) == label) {
		node = t->nodes.at[parent].first_child;
	} else {
		const uint32_t sibling = pairs_add(&t->siblings, parent, label);

		if (sibling == t->node_of_sibling.len)
			VEC_PUSH(t->node_of_sibling, node);
		node = t->node_of_sibling.at[sibling];
	}
	if (node == t->nodes.len) {
		const uint32_t eldest = parent != NONE ? t->nodes.at[parent].first_child : 0;

		VEC_PUSH(t->nodes, (struct tree_node){ parent, label, NONE, NONE, NONE });
		if (eldest != node) {
			t->nodes.at[node].next_sibling = t->nodes.at[eldest].next_sibling;
			t->nodes.at[eldest].next_sibling = node;
		}
	}
	return node;
}

void
tree_add_to(struct call_tree *t, uint32_t node, const struct count *counts)
{
	if (t->nodes.at[node].end == NONE) {
		t->nodes.at[node].end = (uint32_t)t->ends.len;
		VEC_PUSH(t->ends, (struct tree_end){ .node = node });
	}
	counts_add(t->ends.at[t->nodes.at[node].end].self, counts);
}

void
tree_sum(struct call_tree *t, size_t columns)
{
	const size_t width = t->columns = columns;

	pairs_free(&t->siblings);
	VEC_FREE(t->node_of_sibling);
	t->totals = mem_zeroed(t->nodes.len, width * sizeof(*t->totals));
	for (size_t i = 0; i < t->ends.len; i++)
		memcpy(&t->totals[t->ends.at[i].node * width], t->ends.at[i].self,
		    width * sizeof(*t->totals));
	for (size_t node = t->nodes.len; node-- > 0;) {
		const uint32_t parent = tree_parent(t, (uint32_t)node);

		for (size_t i = 0; i < width && parent != NONE; i++)
			t->totals[parent * width + i] =
			    count_plus(t->totals[parent * width + i], t->totals[node * width + i]);
	}
}

void
tree_self(const struct call_tree *t, uint32_t node, struct count *counts)
{
	const uint32_t end = t->nodes.at[node].end;

	for (size_t i = 0; i < COLUMNS; i++)
		counts[i] = end != NONE ? t->ends.at[end].self[i] : count_of(0);
}

void
tree_total(const struct call_tree *t, uint32_t node, struct count *counts)
{
	for (size_t i = 0; i < COLUMNS; i++)
		counts[i] = i < t->columns ? t->totals[node * t->columns + i] : count_of(0);
}

uint32_t
tree_next(const struct call_tree *t, uint32_t node, size_t *depth)
{
	if (t->nodes.at[node].first_child != NONE) {
		++*depth;
		return t->nodes.at[node].first_child;
	}
	for (; t->nodes.at[node].next_sibling == NONE; --*depth) {
		node = tree_parent(t, node);
		if (node == NONE)
			return NONE;
	}
	return t->nodes.at[node].next_sibling;
}

void
tree_labels(const struct call_tree *t, uint32_t node, struct ids *labels)
{
	labels->len = 0;
	for (; node != NONE; node = tree_parent(t, node))
		VEC_PUSH(*labels, tree_label(t, node));
	ids_reverse(labels);
}

void
tree_free(struct call_tree *t)
{
	free(t->nodes.at);
	pairs_free(&t->siblings);
	free(t->path.at);
	free(t->node_of_sibling.at);
	free(t->ends.at);
	free(t->totals);
}
