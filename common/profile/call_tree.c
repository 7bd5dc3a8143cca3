#include "common/profile/call_tree.h"

/* To look through so many children is quicker than to hash them. */
enum { CHILDREN_UNHASHED = 4 };

uint32_t
tree_child(struct call_tree *t, uint32_t parent, uint32_t label)
{
	const uint32_t node = (uint32_t)t->nodes.len;
	uint32_t child = parent != NONE ? t->nodes.at[parent].first_child : tree_first_root(t);
	uint32_t elder = NONE, seen = 0;

	for (; child != NONE && seen < CHILDREN_UNHASHED; seen++) {
		if (tree_label(t, child) == label)
			return child;
		elder = child;
		child = t->nodes.at[child].next_sibling;
	}
	if (seen == CHILDREN_UNHASHED) {
		const uint32_t sibling = pairs_add(&t->siblings, parent, label);

		if (sibling < t->node_of_sibling.len)
			return t->node_of_sibling.at[sibling];
		VEC_PUSH(t->node_of_sibling, node);
	}
	if (node >= INT32_MAX)
		die("out of memory");
	VEC_PUSH(t->nodes, (struct tree_node){ parent, label, NONE, child, NONE });
	if (elder != NONE)
		t->nodes.at[elder].next_sibling = node;
	else if (parent != NONE)
		t->nodes.at[parent].first_child = node;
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
tree_close(struct call_tree *t)
{
	pairs_free(&t->siblings);
	VEC_FREE(t->node_of_sibling);
}

void
tree_sum(struct call_tree *t, size_t columns)
{
	const size_t width = t->columns = columns;

	tree_close(t);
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

	tree_close(t);
	for (size_t node = 0; node < t->nodes.len; node++) {
		struct tree_node *n = &t->nodes.at[node];

		if (n->first_child == NONE || t->nodes.at[n->first_child].next_sibling == NONE)
			continue;
		for (uint32_t i = n->first_child; i != NONE; i = t->nodes.at[i].next_sibling)
			VEC_PUSH(children, (struct sibling){ rank_of_label[tree_label(t, i)], i });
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
