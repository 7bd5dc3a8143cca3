#include "cmd/foldmd/heavy_tree.h"

#include "common/base/array.h"

/* A branch under this part of the total is never shown. */
enum { LEAST_DIVISOR = 100, LEAST_CHANGE_DIVISOR = 200 };

struct link {
	uint32_t key, node;
	bool is_light;          /* Its node stands for all the light callees of a caller. */
	uint32_t builtins_from; /* The place from which all links down to here are builtins. */
};

/* What one frame of the real stack changed. */
struct undo {
	struct link overwritten;
	uint32_t key, place, len;
};

/* The current stack with its cycles folded. Links past its length are kept, for undoing. */
struct chain {
	const struct sums *sums;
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
	const bool is_builtin = c->sums->functions[key].owner == c->sums->builtin_owner;
	const uint32_t builtins_from = c->len > 0 ? c->links[c->len - 1].builtins_from : 0;

	c->undos[c->depth++] = (struct undo){ c->links[c->len], key, place, c->len };
	if (place < c->len && c->links[place].key == key &&
	    (!is_builtin || place >= builtins_from)) {
		c->len = place + 1;
		return false;
	}
	c->links[c->len] =
	    (struct link){ key, NONE, false, is_builtin ? builtins_from : c->len + 1 };
	c->place[key] = c->len++;
	return true;
}

/* A path weighs no more than any call in it. From a light call down, a stack has just one node. */
static void
give_node(struct heavy_tree *t, struct chain *c, struct count least)
{
	const struct sums *p = c->sums;
	struct link *link = &c->links[c->len - 1];

	if (c->len == 1) {
		link->node = tree_child(&t->tree, NONE, link->key);
	} else if (link[-1].is_light) {
		link->node = link[-1].node;
		link->is_light = true;
	} else {
		const struct count *call =
		    p->call_tally.at[pairs_find(&p->calls, link[-1].key, link->key)].total;

		link->is_light = count_compare(count_max(call[BEFORE], call[AFTER]), least) < 0;
		link->node = tree_child(&t->tree, link[-1].node, link->is_light ? NONE : link->key);
	}
}

struct heavy_tree
heavy_tree_build(const struct sums *p, bool want_all)
{
	const struct count least = want_all
	    ? count_of(0)
	    : count_divide(count_max(p->total[BEFORE], p->total[AFTER]),
		  p->profile->columns == 2 ? LEAST_CHANGE_DIVISOR : LEAST_DIVISOR);
	struct chain c = { .sums = p,
		.links = mem_zeroed(p->profile->deepest, sizeof(*c.links)),
		.undos = mem_zeroed(p->profile->deepest, sizeof(*c.undos)),
		.place = array_ids(intern_count(&p->grouping.keys)) };
	struct heavy_tree t = { .least = least };

	for (struct walk line = walk_start(p->profile); walk_next(&line);) {
		chain_rewind(&c, line.kept);
		for (size_t depth = line.kept; depth < line.frames.len; depth++) {
			const uint32_t key = sums_key_at(p, &line, depth), len = c.len;

			if (chain_push(&c, key))
				give_node(&t, &c, least);
			else if (c.len < len || !p->grouping.merges.at[key])
				id_map_set(&t.recurs, c.links[c.len - 1].node, key);
		}
		tree_add_to(&t.tree, c.links[c.len - 1].node, line.counts);
	}
	tree_sum(&t.tree, COLUMNS);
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
