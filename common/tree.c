#include "common/tree.h"

void
tree_add(struct tree *t, const struct count *counts)
{
	const uint32_t node = VEC_LAST(t->path);

	VEC_EXTEND(t->end_of, (size_t)node + 1);
	if (t->end_of.at[node] == 0) {
		VEC_PUSH(t->ends, (struct tree_end){ .node = node });
		t->end_of.at[node] = (uint32_t)t->ends.len;
	}
	counts_add(t->ends.at[t->end_of.at[node] - 1].self, counts);
}

void
tree_sum(struct tree *t)
{
	const size_t width = t->columns;

	free(t->nodes.slots);
	t->nodes.slots = NULL;
	t->nodes.size = 0;
	t->totals = mem_zeroed(t->nodes.len, width * sizeof(*t->totals));
	for (size_t i = 0; i < t->ends.len; i++)
		memcpy(&t->totals[t->ends.at[i].node * width], t->ends.at[i].self, width * sizeof(*t->totals));
	for (size_t node = t->nodes.len; node-- > 0;) {
		const uint32_t parent = tree_parent(t, (uint32_t)node);

		for (size_t i = 0; i < width && parent != NONE; i++)
			t->totals[parent * width + i] = count_plus(t->totals[parent * width + i], t->totals[node * width + i]);
	}
}

void
tree_self(const struct tree *t, uint32_t node, struct count *counts)
{
	const uint32_t end = node < t->end_of.len ? t->end_of.at[node] : 0;

	for (size_t i = 0; i < COLUMNS; i++)
		counts[i] = end > 0 ? t->ends.at[end - 1].self[i] : count_of(0);
}

void
tree_total(const struct tree *t, uint32_t node, struct count *counts)
{
	for (size_t i = 0; i < COLUMNS; i++)
		counts[i] = i < t->columns ? t->totals[node * t->columns + i] : count_of(0);
}

void
tree_labels(const struct tree *t, uint32_t node, struct ids *labels)
{
	labels->len = 0;
	for (; node != NONE; node = tree_parent(t, node))
		VEC_PUSH(*labels, tree_label(t, node));
	ids_reverse(labels);
}

void
tree_free(struct tree *t)
{
	pairs_free(&t->nodes);
	free(t->path.at);
	free(t->end_of.at);
	free(t->ends.at);
	free(t->totals);
}
