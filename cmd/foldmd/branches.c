#include "cmd/foldmd/branches.h"

#include "common/base/arithmetic.h"
#include "common/base/array.h"
#include "common/base/text_order.h"

/* A node that is yet to become a branch. */
struct candidate {
	uint32_t node, parent_branch;
	struct count importance;
	struct text key;
};

struct candidates {
	struct candidate *at;
	size_t len, cap;
};

/* In a diff, changes that cancel out below an unchanged frame count for that frame. */
static struct count *
find_importance(const struct changes *changes, const struct call_tree *tree, struct count least)
{
	struct count *importance = mem_zeroed(tree->nodes.len, sizeof(*importance));

	for (uint32_t node = (uint32_t)tree->nodes.len; node-- > 0;) {
		const uint32_t parent = tree_parent(tree, node), key = tree_label(tree, node);
		struct count total[COLUMNS];

		tree_total(tree, node, total);
		if (key != NONE && count_compare(heaviness(total), least) >= 0 &&
		    (changes == NULL || changes_of_part(changes, key, total) != 0))
			importance[node] = count_max(importance[node], heaviness(total));
		if (parent != NONE)
			importance[parent] = count_max(importance[parent], importance[node]);
	}
	return importance;
}

static int
least_important_first(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;
	const int order = count_compare(a->importance, b->importance);

	return order != 0 ? order : text_compare(b->key, a->key);
}

/* Pushes a node and its later siblings, so that the most important is the next to be taken. */
static void
push_siblings(struct candidates *pending, const struct sums *p, const struct call_tree *tree,
    const struct count *importance, uint32_t node, uint32_t parent_branch)
{
	const size_t start = pending->len;

	for (; node != NONE; node = tree->nodes.at[node].next_sibling)
		if (!count_is_zero(importance[node]))
			VEC_PUSH(*pending,
			    (struct candidate){ node, parent_branch, importance[node],
				sums_key(p, tree_label(tree, node)) });
	if (pending->len > start)
		array_sort(pending->at + start, pending->len - start, sizeof(*pending->at),
		    least_important_first);
}

static int
most_important_first(const void *left, const void *right)
{
	const struct branch *a = *(struct branch *const *)left, *b = *(struct branch *const *)right;
	const int order = count_compare(b->importance, a->importance);

	return order != 0 ? order : ORDER(a, b);
}

/* A first child only lengthens a row; any other branch starts a new one. */
static void
number_rows(struct branches *all)
{
	VEC(struct branch *) order = { 0 };

	for (size_t i = 0; i < all->len; i++)
		VEC_PUSH(order, &all->at[i]);
	VEC_SORT(order, most_important_first);
	for (size_t i = 0; i < order.len; i++) {
		struct branch *b = order.at[i];

		all->rows += b->parent == NONE || &all->at[b->parent] + 1 != b;
		b->first_row = (uint32_t)all->rows;
	}
	free(order.at);
}

struct branches
branches_find(const struct sums *p, const struct heavy_tree *heavy, const struct changes *changes)
{
	const struct call_tree *tree = &heavy->tree;
	struct count *importance = find_importance(changes, tree, heavy->least);
	struct candidates pending = { 0 };
	struct branches all = { 0 };

	push_siblings(&pending, p, tree, importance, tree_first_root(tree), NONE);
	while (pending.len > 0) {
		const struct candidate c = pending.at[--pending.len];
		struct branch b = { .key = tree_label(tree, c.node),
			.parent = c.parent_branch,
			.importance = c.importance,
			.recurs = id_map_get(&heavy->recurs, c.node) != NONE };

		tree_self(tree, c.node, b.weights.self);
		tree_total(tree, c.node, b.weights.total);
		push_siblings(&pending, p, tree, importance, tree->nodes.at[c.node].first_child,
		    (uint32_t)all.len);
		VEC_PUSH(all, b);
	}
	number_rows(&all);
	free(pending.at);
	free(importance);
	return all;
}
