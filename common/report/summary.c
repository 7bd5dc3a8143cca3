#include "common/report/summary.h"

#include "common/folded/frame.h"

/* Many leaves can share a key, so beyond this many more leaves than keys they are forgotten. */
enum { SPARE_LEAVES = 1 << 14 };

/* Returns the key of the line's leaf, or NONE if the line does not count. */
static uint32_t
leaf_key(struct model *m, const struct line *line)
{
	struct grouping *grouping = &m->views[0].grouping;

	if (m->key_of_leaf.len > SPARE_LEAVES + 2 * (size_t)intern_count(&grouping->keys)) {
		intern_free(&m->leaf_frames);
		m->key_of_leaf.len = 0;
	}
	const uint32_t leaf = intern_add(&m->leaf_frames, frame_leaf(line->stack));
	if (leaf == m->key_of_leaf.len) {
		const struct text frame = intern_text(&m->leaf_frames, leaf);

		VEC_PUSH(m->key_of_leaf,
		    m->leaves.len == 0 || patterns_match(&m->leaves, frame.ptr)
			? grouping_key(grouping, frame)
			: NONE);
	}
	return m->key_of_leaf.at[leaf];
}

static void
update_view(struct view *v, const struct model *m, const struct count *counts)
{
	const struct splitter *f = &m->splitter;

	for (uint32_t frame = (uint32_t)v->key_of_frame.len; frame < intern_count(&f->frames);
	     frame++)
		VEC_PUSH(
		    v->key_of_frame, grouping_key(&v->grouping, intern_text(&f->frames, frame)));
	tally_pop_to(&v->tally, f->kept, m->total);
	for (size_t i = f->kept, caller = NONE; i < f->stack.len; i++) {
		const uint32_t key = v->key_of_frame.at[f->stack.at[i]];

		/* At coarser levels most frames repeat their caller's key, and change nothing. */
		if (key != caller)
			tally_push(&v->tally, key, i, m->total);
		caller = key;
	}
	tally_add_self(&v->tally, v->key_of_frame.at[VEC_LAST(f->stack)], counts);
}

static uint32_t
key_at(const struct model *m, size_t depth)
{
	return m->views[0].key_of_frame.at[m->splitter.stack.at[depth]];
}

static inline uint32_t
edge_at(struct model *m, size_t depth)
{
	const uint32_t callee = key_at(m, depth),
		       caller = depth > 0 ? key_at(m, depth - 1) : callee;

	if (caller == callee)
		return NONE;
	if (m->callees.len > 0)
		return m->key_matches.at[callee] ? pairs_add(&m->edges, caller, NONE) : NONE;
	return m->key_matches.at[caller] ? pairs_add(&m->edges, NONE, callee) : NONE;
}

static void
update_edges(struct model *m, const struct count *counts)
{
	struct patterns *focus = m->callees.len > 0 ? &m->callees : &m->callers;
	const struct splitter *f = &m->splitter;
	size_t last = f->stack.len - 1;

	for (uint32_t key = (uint32_t)m->key_matches.len;
	     key < intern_count(&m->views[0].grouping.keys); key++)
		VEC_PUSH(m->key_matches, patterns_match(focus, model_key(m, key).ptr));
	tally_pop_to(&m->edge_tally, f->kept, m->total);
	for (size_t i = f->kept; i < f->stack.len; i++) {
		const uint32_t edge = edge_at(m, i);

		if (edge != NONE)
			tally_push(&m->edge_tally, edge, i, m->total);
	}
	while (last > 0 && key_at(m, last - 1) == key_at(m, last))
		last--;
	tally_add_self(&m->edge_tally, edge_at(m, last), counts);
}

static void
update_tree(struct model *m, const struct count *counts)
{
	const struct splitter *f = &m->splitter;
	struct ids *path = &m->tree.path;

	path->len = f->kept;
	for (size_t i = f->kept; i < f->stack.len; i++) {
		const uint32_t key = key_at(m, i);

		if (i > 0 && key == key_at(m, i - 1) && m->views[0].grouping.merges.at[key])
			VEC_PUSH(*path, path->at[i - 1]);
		else
			tree_push(&m->tree, key);
	}
	tree_add(&m->tree, counts);
	tally_add_self(&m->frame_tally, VEC_LAST(f->stack), counts);
}

void
model_add(void *model, const struct line *line)
{
	struct model *m = model;
	struct count total[] = { m->total[BEFORE], m->total[AFTER] };
	const uint32_t leaf = m->depth == MODEL_SELF || m->leaves.len > 0 ? leaf_key(m, line) : 0;

	m->shared = MIN(m->shared, line->shared);
	if (leaf == NONE)
		return;
	line_add_to(total, line);
	if (m->depth == MODEL_SELF) {
		tally_add_self(&m->views[0].tally, leaf, line->count);
	} else {
		splitter_split(&m->splitter,
		    &(const struct line){ .stack = line->stack, .shared = m->shared });
		for (size_t i = 0; i < m->nviews; i++)
			update_view(&m->views[i], m, line->count);
	}
	if (m->depth == MODEL_EDGES)
		update_edges(m, line->count);
	if (m->depth == MODEL_TREE)
		update_tree(m, line->count);
	memcpy(m->total, total, sizeof(total));
	m->shared = SIZE_MAX;
}

void
model_finish(struct model *m, size_t columns)
{
	for (size_t i = 0; i < m->nviews; i++)
		tally_pop_to(&m->views[i].tally, 0, m->total);
	tally_pop_to(&m->edge_tally, 0, m->total);
	if (m->depth == MODEL_TREE)
		tree_sum(&m->tree, columns);
	patterns_warn_unmatched(&m->leaves);
	patterns_warn_unmatched(&m->callees);
	patterns_warn_unmatched(&m->callers);
}

void
model_find_edges(struct model *m, const bool *marked)
{
	const struct call_tree *tree = &m->tree;
	struct count running[COLUMNS] = { { 0 } };
	size_t depth = 0;

	for (uint32_t node = tree->nodes.len > 0 ? 0 : NONE; node != NONE;
	     node = tree_next(tree, node, &depth)) {
		const struct tree_node *n = &tree->nodes.at[node];
		const uint32_t caller = n->parent != NONE ? tree_label(tree, n->parent) : n->label;

		tally_pop_to(&m->edge_tally, depth, running);
		if (caller != n->label && (marked[caller] || marked[n->label]))
			tally_push(
			    &m->edge_tally, pairs_add(&m->edges, caller, n->label), depth, running);
		if (n->end != NONE)
			counts_add(running, tree->ends.at[n->end].self);
	}
	tally_pop_to(&m->edge_tally, 0, running);
}

void
model_free(struct model *m)
{
	for (size_t i = 0; i < m->nviews; i++) {
		grouping_free(&m->views[i].grouping);
		free(m->views[i].key_of_frame.at);
		tally_free(&m->views[i].tally);
	}
	patterns_free(&m->leaves);
	patterns_free(&m->callees);
	patterns_free(&m->callers);
	pairs_free(&m->edges);
	tally_free(&m->edge_tally);
	tally_free(&m->frame_tally);
	tree_free(&m->tree);
	splitter_free(&m->splitter);
	intern_free(&m->leaf_frames);
	free(m->key_of_leaf.at);
	free(m->key_matches.at);
}
