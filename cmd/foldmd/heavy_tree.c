/*
 * One pass adds each line's weight to a small table, at the hash of each call path in it. Paths
 * share cells, so a cell can overstate a path's weight, but never understate it. A second pass
 * makes a node only for a path whose cell is heavy enough, and weighs it exactly.
 */
#include "cmd/foldmd/heavy_tree.h"

#include "common/base/id_map.h"

enum { CELL_BITS = 16 };
/* The cells are summed in floating point. */
#define ROUNDING_MARGIN 0.999

struct link {
	uint32_t key, node;
	uint32_t builtins_from; /* The place from which all links down to here are builtins. */
	bool is_light;          /* Its node is the one for the light callees of a heavy path. */
	uint64_t hash;          /* Of the path down to here. */
};

/* What one frame of the real stack changed. */
struct undo {
	struct link overwritten;
	uint32_t key, place, len;
};

/* The current stack with its cycles folded. Links past its length are kept, for undoing. */
struct chain {
	const struct function *functions;
	struct link *links;
	uint32_t len;
	uint32_t *place;    /* By key: where it is, if the link there says so too. */
	struct undo *undos; /* By depth in the real stack. */
	size_t depth;
};

static void
chain_rewind(struct chain *c, size_t depth)
{
	for (size_t i = c->depth; i-- > depth;) {
		const struct undo *u = &c->undos[i];

		c->links[u->len] = u->overwritten;
		c->place[u->key] = u->place;
	}
	if (depth < c->depth)
		c->len = c->undos[depth].len;
	c->depth = depth;
}

/*
 * Returns false if the key was there already, and the chain was cut back to it. A builtin such as
 * map() that is called again by other code makes no cycle, since that code would be cut out.
 */
static inline bool
chain_push(struct chain *c, uint32_t key)
{
	const uint32_t place = c->place[key];
	const bool is_builtin = c->functions[key].is_builtin;
	const uint32_t builtins_from = c->len > 0 ? c->links[c->len - 1].builtins_from : 0;

	c->undos[c->depth++] = (struct undo){ c->links[c->len], key, place, c->len };
	if (place < c->len && c->links[place].key == key &&
	    (!is_builtin || place >= builtins_from)) {
		c->len = place + 1;
		return false;
	}
	const uint64_t above = c->len > 0 ? c->links[c->len - 1].hash : 0;

	c->links[c->len] = (struct link){ key, NONE, is_builtin ? builtins_from : c->len + 1, false,
		((above ^ above >> 29) + key + 1) * 0x9e3779b97f4a7c15 };
	c->place[key] = c->len++;
	return true;
}

static size_t
cell_of(const struct link *link)
{
	return (size_t)(link->hash >> (64 - CELL_BITS));
}

static void
estimate(struct profile *p, struct chain *c, double *cells)
{
	for (struct replay line = replay_start(&p->log); replay_next(&line);) {
		const double weight =
		    (double)(count_real(line.counts[BEFORE]) + count_real(line.counts[AFTER]));

		chain_rewind(c, line.kept);
		for (size_t depth = line.kept; depth < line.frames.len; depth++)
			(void)chain_push(c, profile_key_at(p, &line, depth));
		for (uint32_t i = 0; i < c->len; i++)
			cells[cell_of(&c->links[i])] += weight;
	}
}

static void
give_node(struct heavy_tree *t, struct chain *c, const double *cells, double least)
{
	struct link *link = &c->links[c->len - 1];
	const uint32_t parent = c->len > 1 ? link[-1].node : NONE;
	const bool under_light = c->len > 1 && link[-1].is_light;

	link->is_light = under_light || cells[cell_of(link)] < least;
	link->node =
	    under_light ? parent : tree_child(&t->tree, parent, link->is_light ? NONE : link->key);
}

struct heavy_tree
heavy_tree_build(struct profile *p, struct count least)
{
	const double threshold = (double)count_real(least) * ROUNDING_MARGIN;
	double *cells = mem_zeroed((size_t)1 << CELL_BITS, sizeof(*cells));
	struct chain c = { .functions = p->functions,
		.links = mem_zeroed(p->log.deepest, sizeof(*c.links)),
		.undos = mem_zeroed(p->log.deepest, sizeof(*c.undos)),
		.place = array_ids(intern_count(&p->grouping.keys)) };
	struct heavy_tree t = { 0 };

	estimate(p, &c, cells);
	for (struct replay line = replay_start(&p->log); replay_next(&line);) {
		chain_rewind(&c, line.kept);
		for (size_t depth = line.kept; depth < line.frames.len; depth++) {
			const uint32_t key = profile_key_at(p, &line, depth), len = c.len;

			if (chain_push(&c, key))
				give_node(&t, &c, cells, threshold);
			else if (c.len < len || !p->grouping.merges.at[key])
				id_map_set(&t.recurs, c.links[c.len - 1].node, key);
		}
		tree_add_to(&t.tree, c.links[c.len - 1].node, line.counts);
	}
	tree_sum(&t.tree, COLUMNS);
	free(cells);
	free(c.links);
	free(c.place);
	free(c.undos);
	return t;
}

void
heavy_tree_free(struct heavy_tree *t)
{
	tree_free(&t->tree);
	free(t->recurs.at);
}
