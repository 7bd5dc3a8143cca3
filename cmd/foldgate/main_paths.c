#include "cmd/foldgate/main_paths.h"

/* Of all the runs together. */
#define SHARE_MIN 0.02

/* What a node of the comparison belongs to. */
struct membership {
	uint32_t path; /* A node in the tree of all paths. */
	bool indirect;
};

static struct membership *
fold(const struct runs *r, struct call_tree *paths)
{
	const struct call_tree *tree = &r->comparison.tree;
	struct membership *of_node = mem_zeroed(tree->nodes.len, sizeof(*of_node));
	const struct membership top = { tree_child(paths, NONE, NONE), false };

	for (uint32_t node = 0; node < tree->nodes.len; node++) {
		const uint32_t parent = tree_parent(tree, node);
		const struct ancestry *a = &r->lineage.nodes[node];
		struct membership *m = &of_node[node];

		*m = parent != NONE ? of_node[parent] : top;
		if (a->keeper != node)
			continue;
		m->indirect |= parent != NONE && r->lineage.nodes[parent].keeper != parent;
		if (a->first == node)
			m->path = tree_child(paths, m->path, tree_label(tree, node));
	}
	for (size_t i = 0; i < tree->ends.len; i++)
		tree_add_to(paths, of_node[tree->ends.at[i].node].path, tree->ends.at[i].self);
	return of_node;
}

static double
pooled(struct amounts a)
{
	return a.of[BEFORE] + a.of[AFTER];
}

/* Returns, for each path, the longest main path that it starts with. */
static uint32_t *
choose(struct main_paths *m, const struct call_tree *paths)
{
	struct amounts *weights = amounts_of_tree(paths);
	uint32_t *main_of = array_ids(paths->nodes.len);

	amounts_sum(paths, weights, weights);
	for (uint32_t path = 0; path < paths->nodes.len; path++) {
		main_of[path] = path > 0 ? main_of[tree_parent(paths, path)] : NONE;
		if (pooled(weights[path]) < SHARE_MIN * pooled(weights[0]))
			continue;
		VEC_PUSH(m->parents, main_of[path]);
		VEC_PUSH(m->labels, tree_label(paths, path));
		main_of[path] = (uint32_t)m->count++;
	}
	free(weights);
	return main_of;
}

struct main_paths
main_paths_of(const struct runs *r)
{
	struct main_paths m = { .runs = r->count };
	struct call_tree paths = { 0 };
	struct membership *of_node = fold(r, &paths);
	uint32_t *main_of = choose(&m, &paths);

	m.parts = mem_zeroed(m.count, m.runs * sizeof(*m.parts));
	m.direct_parts = mem_zeroed(m.count, m.runs * sizeof(*m.direct_parts));
	for (size_t run = 0; run < m.runs; run++) {
		const struct run *lines = &r->comparison.runs.at[run];

		for (size_t i = 0; i < lines->len; i++) {
			const struct membership *member = &of_node[lines->at[i].node];
			const size_t cell = main_of[member->path] * m.runs + run;
			const double weight = (double)count_real(lines->at[i].weight);

			m.parts[cell] += weight;
			m.direct_parts[cell] += member->indirect ? 0 : weight;
		}
	}
	tree_free(&paths);
	free(of_node);
	free(main_of);
	return m;
}

void
main_paths_sum(const struct main_paths *m, const double *parts, double *totals)
{
	memcpy(totals, parts, m->count * m->runs * sizeof(*totals));
	for (size_t path = m->count - 1; path > 0; path--)
		for (size_t run = 0; run < m->runs; run++)
			totals[m->parents.at[path] * m->runs + run] += totals[path * m->runs + run];
}

void
main_paths_free(struct main_paths *m)
{
	free(m->labels.at);
	free(m->parents.at);
	free(m->parts);
	free(m->direct_parts);
}
