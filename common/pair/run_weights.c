#include "common/pair/run_weights.h"

struct node {
	uint32_t key;
	uint32_t outer; /* The nearest ancestor that is the first of its key in the stack. */
	bool is_outer;
};

static struct node *
key_nodes(const struct call_tree *tree, const uint32_t *key_of_name, size_t keys)
{
	struct node *nodes = mem_zeroed(tree->nodes.len, sizeof(*nodes));
	uint32_t *open = mem_zeroed(keys, sizeof(*open));
	struct ids path = { 0 };
	size_t depth = 0;

	for (uint32_t id = tree->nodes.len > 0 ? 0 : NONE; id != NONE;
	     id = tree_next(tree, id, &depth)) {
		const uint32_t label = tree_label(tree, id), parent = tree_parent(tree, id);
		struct node *n = &nodes[id];

		for (; path.len > depth; path.len--)
			open[VEC_LAST(path)]--;
		n->key = key_of_name != NULL ? key_of_name[label] : label;
		n->is_outer = open[n->key]++ == 0;
		n->outer = parent == NONE || nodes[parent].is_outer ? parent : nodes[parent].outer;
		VEC_PUSH(path, n->key);
	}
	free(open);
	free(path.at);
	return nodes;
}

struct run_weights
run_weights_of(const struct comparison *c, const uint32_t *key_of_name, size_t keys)
{
	const size_t runs = c->runs.len;
	const struct run_weights w = { mem_zeroed(keys, runs * sizeof(*w.self)),
		mem_zeroed(keys, runs * sizeof(*w.total)) };
	struct node *nodes = key_nodes(&c->tree, key_of_name, keys);

	for (size_t run = 0; run < runs; run++) {
		for (size_t i = 0; i < c->runs.at[run].len; i++) {
			const struct run_line *line = &c->runs.at[run].at[i];
			const struct node *leaf = &nodes[line->node];
			struct count *cell = &w.self[leaf->key * runs + run];

			*cell = count_plus(*cell, line->weight);
			for (uint32_t id = leaf->is_outer ? line->node : leaf->outer; id != NONE;
			     id = nodes[id].outer) {
				cell = &w.total[nodes[id].key * runs + run];
				*cell = count_plus(*cell, line->weight);
			}
		}
	}
	free(nodes);
	return w;
}

void
run_weights_free(struct run_weights *w)
{
	free(w->self);
	free(w->total);
}
