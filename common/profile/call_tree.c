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
tree_push_all(struct call_tree *t, const uint32_t *labels, size_t n)
{
	const size_t known = t->nodes.len;

	for (; n > 0 && t->nodes.len == known; n--)
		tree_push(t, *labels++);
	/* Below a new node all are new, and each is the only child of the one before. */
	VEC_RESERVE(t->nodes, t->nodes.len + n);
	VEC_RESERVE(t->path, t->path.len + n);
	for (uint32_t i = 0, node = (uint32_t)t->nodes.len; i < n; i++, node++) {
		t->nodes.at[node - 1].first_child = node;
		t->nodes.at[node] = (struct tree_node){ node - 1, labels[i], NONE, NONE, NONE };
		t->path.at[t->path.len + i] = node;
	}
	t->nodes.len += n;
	t->path.len += n;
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

struct sibling {
	uint32_t rank, node;
};

static int
by_rank(const void *a, const void *b)
{
	return ORDER(((const struct sibling *)a)->rank, ((const struct sibling *)b)->rank);
}

void
tree_sort(struct call_tree *t, const uint32_t *rank_of_label)
{
	VEC(struct sibling) children = { 0 };

	pairs_free(&t->siblings);
	VEC_FREE(t->node_of_sibling);
	for (size_t node = 0; node < t->nodes.len; node++) {
		struct tree_node *n = &t->nodes.at[node];

		if (n->first_child == NONE || t->nodes.at[n->first_child].next_sibling == NONE)
			continue;
		for (uint32_t i = n->first_child; i != NONE; i = t->nodes.at[i].next_sibling)
			VEC_PUSH(children,
			    (struct sibling){
				rank_of_label != NULL ? rank_of_label[tree_label(t, i)] : i, i });
		VEC_SORT(children, by_rank);
		for (n->first_child = NONE; children.len > 0; children.len--) {
			t->nodes.at[VEC_LAST(children).node].next_sibling = n->first_child;
			n->first_child = VEC_LAST(children).node;
		}
	}
	free(children.at);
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
