#include "common/profile/profile.h"

#include "common/profile/joiner.h"

struct walk
walk_start(const struct profile *p)
{
	return (struct walk){ .frames.at = mem_resize(NULL, p->deepest, sizeof(uint32_t)),
		.profile = p,
		.next = tree_start(&p->tree) };
}

bool
walk_next(struct walk *w)
{
	const struct call_tree *tree = &w->profile->tree;
	struct tree_cursor *at = &w->next;

	counts_add(w->running, w->counts);
	if (at->node == NONE) {
		VEC_FREE(w->frames);
		return false;
	}
	w->kept = at->depth;
	for (bool ends = false; !ends; tree_next(tree, at)) {
		const struct tree_node *n = &tree->nodes.at[at->node];
		uint32_t *frame = w->frames.at + at->depth;

		/* Most nodes are in chains with no choice, which are quicker to follow here. */
		for (; n->end == NONE && n->next_sibling == NONE;
		     n = &tree->nodes.at[n->first_child])
			*frame++ = n->label;
		*frame = n->label;
		at->node = (uint32_t)(n - tree->nodes.at);
		at->depth = (uint32_t)(frame - w->frames.at);
		w->frames.len = (size_t)at->depth + 1;
		if ((ends = n->end != NONE))
			memcpy(w->counts, tree->ends.at[n->end].self, sizeof(w->counts));
	}
	profile_means(w->profile, w->counts);
	return true;
}

void
profile_each_line(
    struct profile *p, void (*visit)(void *context, const struct line *line), void *context)
{
	uint32_t *sorted = intern_sorted(&p->frames), *rank = array_ids(intern_count(&p->frames));
	struct joiner joiner = { 0 };

	for (uint32_t i = 0; i < intern_count(&p->frames); i++)
		rank[sorted[i]] = i;
	tree_sort(&p->tree, rank);
	free(sorted);
	free(rank);
	for (struct walk w = walk_start(p); walk_next(&w);) {
		const struct line model = { .count = { w.counts[BEFORE], w.counts[AFTER] },
			.place = { "the comparison", 0 } };

		visit(context, joiner_line(&joiner, &p->frames, &w.frames, &model));
	}
	joiner_free(&joiner);
}

/* Takes the tree out of the profile, to be copied back in another shape. */
static struct call_tree
take_tree(struct profile *p)
{
	struct call_tree old = p->tree;

	tree_close(&old);
	p->tree = (struct call_tree){ 0 };
	return old;
}

static uint32_t
moved_parent(const struct call_tree *old, const uint32_t *moved, uint32_t node)
{
	return tree_parent(old, node) != NONE ? moved[tree_parent(old, node)] : NONE;
}

void
profile_relabel_nodes(struct profile *p, const uint32_t *label_of_node, const bool *merges)
{
	struct call_tree old = take_tree(p);
	uint32_t *moved = array_ids(old.nodes.len);

	for (uint32_t node = 0; node < old.nodes.len; node++) {
		const uint32_t label = label_of_node[node], caller = tree_parent(&old, node);

		moved[node] = merges != NULL && merges[label] && caller != NONE &&
			label_of_node[caller] == label
		    ? moved[caller]
		    : tree_child(&p->tree, moved_parent(&old, moved, node), label);
	}
	for (size_t i = 0; i < old.ends.len; i++)
		tree_add_to(&p->tree, moved[old.ends.at[i].node], old.ends.at[i].self);
	for (struct run *r = p->runs.at; r < VEC_END(p->runs); r++)
		for (size_t i = 0; i < r->len; i++)
			r->at[i].node = moved[r->at[i].node];
	tree_free(&old);
	free(moved);
}

static bool
merges_any(const uint32_t *new_label, size_t n, const bool *merges)
{
	VEC(bool) taken = { 0 };
	bool any = false;

	for (size_t i = 0; i < n && !any; i++) {
		const uint32_t label = new_label[i];

		VEC_EXTEND(taken, (size_t)label + 1);
		any = taken.at[label] || (merges != NULL && merges[label]);
		taken.at[label] = true;
	}
	free(taken.at);
	return any;
}

void
profile_relabel(struct profile *p, const uint32_t *new_label, size_t n, const bool *merges)
{
	struct call_tree *tree = &p->tree;

	/* Most often the tree keeps its shape, and a copy would double the time and memory. */
	if (!merges_any(new_label, n, merges)) {
		for (size_t node = 0; node < tree->nodes.len; node++)
			tree->nodes.at[node].label = new_label[tree->nodes.at[node].label];
		return;
	}
	uint32_t *of_node = array_ids(tree->nodes.len);

	for (uint32_t node = 0; node < tree->nodes.len; node++)
		of_node[node] = new_label[tree_label(tree, node)];
	profile_relabel_nodes(p, of_node, merges);
	free(of_node);
}

/* Returns, by node, whether a run of that side has it in a stack. */
static bool *
nodes_of_side(const struct profile *p, size_t side)
{
	bool *has = mem_zeroed(p->tree.nodes.len, sizeof(*has));

	for (const struct run *r = p->runs.at; r < VEC_END(p->runs); r++)
		for (size_t i = 0; i < r->len && r->side == side; i++)
			for (uint32_t node = r->at[i].node; node != NONE && !has[node];
			     node = tree_parent(&p->tree, node))
				has[node] = true;
	return has;
}

void
profile_relabel_sides(struct profile *p, uint32_t *const *new_label)
{
	bool *has[] = { nodes_of_side(p, BEFORE), nodes_of_side(p, AFTER) };
	struct call_tree old = take_tree(p);
	uint32_t *moved = array_ids(old.nodes.len);

	for (size_t side = 0; side < COLUMNS; side++) {
		struct count counts[COLUMNS] = { { 0 } };

		for (uint32_t node = 0; node < old.nodes.len; node++)
			if (has[side][node])
				moved[node] = tree_child(&p->tree, moved_parent(&old, moved, node),
				    new_label[side][tree_label(&old, node)]);
		for (struct run *r = p->runs.at; r < VEC_END(p->runs); r++) {
			for (size_t i = 0; i < r->len && r->side == side; i++) {
				counts[side] = r->at[i].weight;
				r->at[i].node = moved[r->at[i].node];
				tree_add_to(&p->tree, r->at[i].node, counts);
			}
		}
		free(has[side]);
	}
	tree_free(&old);
	free(moved);
}

void
counts_divide(struct count *counts, const size_t *n)
{
	for (size_t side = 0; side < COLUMNS; side++)
		if (n[side] > 1)
			counts[side] = count_divide(counts[side], (uint32_t)n[side]);
}

void
profile_means(const struct profile *p, struct count *counts)
{
	counts_divide(counts, p->n);
}

void
profile_free(struct profile *p)
{
	for (size_t i = 0; i < p->runs.len; i++)
		free(p->runs.at[i].at);
	free(p->runs.at);
	intern_free(&p->run_names);
	intern_free(&p->frames);
	free(p->sides_of_frame.at);
	tree_free(&p->tree);
}
