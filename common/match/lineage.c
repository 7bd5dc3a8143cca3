#include "common/match/lineage.h"

static uint8_t *
find_presence(const struct call_tree *tree, size_t labels)
{
	uint8_t *of_label = mem_zeroed(labels, 1), *of_node = mem_zeroed(tree->nodes.len, 1);

	for (size_t i = 0; i < tree->ends.len; i++)
		for (unsigned side = 0; side < COLUMNS; side++)
			if (!count_is_zero(tree->ends.at[i].self[side]))
				of_node[tree->ends.at[i].node] |= (uint8_t)(1U << side);
	for (uint32_t node = (uint32_t)tree->nodes.len; node-- > 0;) {
		of_label[tree_label(tree, node)] |= of_node[node];
		if (tree_parent(tree, node) != NONE)
			of_node[tree_parent(tree, node)] |= of_node[node];
	}
	free(of_node);
	return of_label;
}

struct lineage
lineage_of(const struct call_tree *tree, size_t labels)
{
	const struct lineage l = { tree, labels, find_presence(tree, labels),
		mem_zeroed(tree->nodes.len, sizeof(*l.nodes)) };
	/* By label: its latest outermost node, and how deep that is. */
	uint32_t *latest = array_ids(labels), *depth_of = array_ids(labels);
	struct ids path = { 0 };

	for (struct tree_cursor at = tree_start(tree); at.node != NONE; tree_next(tree, &at)) {
		const uint32_t node = at.node, depth = at.depth;
		const uint32_t label = tree_label(tree, node), parent = tree_parent(tree, node);

		if (depth_of[label] >= depth || path.at[depth_of[label]] != latest[label]) {
			latest[label] = node;
			depth_of[label] = depth;
		}
		path.len = depth;
		VEC_PUSH(path, node);
		l.nodes[node].first = latest[label];
		l.nodes[node].paired = parent != NONE ? l.nodes[parent].paired : NONE;
		if (l.presence[label] == ON_BOTH)
			l.nodes[node].paired = node;
	}
	free(latest);
	free(depth_of);
	free(path.at);
	return l;
}

void
lineage_update(struct lineage *l, size_t labels)
{
	lineage_free(l);
	*l = lineage_of(l->tree, labels);
}

uint32_t
lineage_paired_label(const struct lineage *l, uint32_t node)
{
	return l->nodes[node].paired != NONE ? tree_label(l->tree, l->nodes[node].paired) : NONE;
}

void
lineage_weigh(const struct lineage *l, const struct amounts *self, struct amounts *total,
    struct quantities *of_label)
{
	for (size_t label = 0; label < l->labels; label++)
		of_label[label] = (struct quantities){ 0 };
	for (size_t i = 0; i < l->tree->ends.len; i++) {
		const uint32_t node = l->tree->ends.at[i].node;

		amounts_add(&of_label[tree_label(l->tree, node)].of[SELF], self[node]);
		if (l->nodes[node].paired != NONE)
			amounts_add(&of_label[lineage_paired_label(l, node)].of[OWN], self[node]);
	}
	memmove(total, self, l->tree->nodes.len * sizeof(*total));
	for (uint32_t node = (uint32_t)l->tree->nodes.len; node-- > 0;) {
		if (tree_parent(l->tree, node) != NONE)
			amounts_add(&total[tree_parent(l->tree, node)], total[node]);
		if (l->nodes[node].first == node)
			amounts_add(&of_label[tree_label(l->tree, node)].of[TOTAL], total[node]);
	}
}

void
lineage_free(struct lineage *l)
{
	free(l->presence);
	free(l->nodes);
}

struct amounts *
amounts_of_tree(const struct call_tree *tree)
{
	struct amounts *self = mem_zeroed(tree->nodes.len, sizeof(*self));

	for (size_t i = 0; i < tree->ends.len; i++)
		self[tree->ends.at[i].node] = amounts_of(tree->ends.at[i].self);
	return self;
}
