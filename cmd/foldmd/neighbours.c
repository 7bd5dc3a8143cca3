/* The callers and callees of the hot functions. Declared in report.h. */
#include "cmd/foldmd/cells.h"
#include "common/base/compare.h"
#include "common/report/numbers.h"

enum { NEIGHBOURS_SHOWN = 4 };

static int
by_key_then_weight(const void *left, const void *right)
{
	const struct edge_row *a = left, *b = right;
	const int order = a->key != b->key ? ORDER(a->key, b->key)
					   : count_compare(b->other.heaviness, a->other.heaviness);

	return order != 0 ? order : text_compare(a->other.key, b->other.key);
}

static bool
has_earlier_key(const void *row, const void *key)
{
	return ((const struct edge_row *)row)->key < *(const uint32_t *)key;
}

static void
add_list(struct buf *out, const struct report *r, const char *label, const struct neighbours *all,
    uint32_t key)
{
	const size_t first = VEC_SEARCH(*all, &key, has_earlier_key);
	size_t end = first;

	while (end < all->len && all->at[end].key == key)
		end++;
	const size_t shown = r->full ? end - first : MIN(end - first, NEIGHBOURS_SHOWN);

	for (size_t i = first; i < first + shown; i++) {
		buf_add_string(out, i == first ? label : ", ");
		cells_mention(out, r, all->at[i].other.key);
		buf_add_byte(out, ' ');
		number_weight(out, all->at[i].other.heaviness, r->unit);
	}
	if (first + shown < end)
		buf_printf(out, ", and %zu more", end - first - shown);
	if (shown > 0)
		buf_add_byte(out, '\n');
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		const struct row *row = &s->rows.at[i];

		buf_add_string(out, "- ");
		cells_introduce(out, r, row->key);
		buf_add_string(out, ": self ");
		cells_weight_and_share(out, r, row->weights->self[0]);
		buf_add_string(out, ", total ");
		cells_weight_and_share(out, r, row->weights->total[0]);
		buf_add_byte(out, '\n');
		add_list(out, r, "  - Callers: ", &r->callers, row->id);
		add_list(out, r, "  - Callees: ", &r->callees, row->id);
	}
}

static void
add_edge(struct neighbours *all, const struct model *m, uint32_t edge, uint32_t key, uint32_t other)
{
	const struct weights *w = &m->edge_tally.at[edge];

	if (has_weight(w->total))
		VEC_PUSH(
		    *all, (struct edge_row){ key, { model_key(m, other), w, w->total[0], other } });
}

void
neighbours_plan(struct report *r, struct section section)
{
	struct model *m = r->model;
	bool *hot = mem_zeroed(intern_count(&m->views[0].grouping.keys), sizeof(*hot));

	section.render = render;
	section.rows = report_rank(r, section.kind);
	report_add(r, section, report_minor_rows(r));
	for (size_t i = 0; i < r->sections[r->nsections - 1].wanted; i++)
		hot[section.rows.at[i].id] = true;
	model_find_edges(m, hot);
	for (uint32_t i = 0; i < m->edges.len; i++) {
		const struct pair edge = m->edges.at[i];

		if (hot[edge.second])
			add_edge(&r->callers, m, i, edge.second, edge.first);
		if (hot[edge.first])
			add_edge(&r->callees, m, i, edge.first, edge.second);
	}
	VEC_SORT(r->callers, by_key_then_weight);
	VEC_SORT(r->callees, by_key_then_weight);
	free(hot);
}
