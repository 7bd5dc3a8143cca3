#include "cmd/foldmd/neighbours.h"

#include "cmd/foldmd/cells.h"
#include "common/base/compare.h"

enum { NEIGHBOURS_SHOWN = 3 };
enum side { CALLERS, CALLEES };

struct neighbour {
	uint32_t of; /* A key, doubled, and the side. */
	struct row other;
};

/* Sorted by whose they are, and then by weight. */
struct neighbours {
	struct neighbour *at;
	size_t len, cap;
};

static int
by_owner_then_weight(const void *left, const void *right)
{
	const struct neighbour *a = left, *b = right;
	const int order = a->of != b->of ? ORDER(a->of, b->of)
					 : count_compare(b->other.heaviness, a->other.heaviness);

	return order != 0 ? order : text_compare(a->other.key, b->other.key);
}

static bool
has_earlier_owner(const void *neighbour, const void *of)
{
	return ((const struct neighbour *)neighbour)->of < *(const uint32_t *)of;
}

static void
add_list(struct buf *out, const struct report *r, const struct neighbours *all, uint32_t key,
    enum side side)
{
	const uint32_t of = 2 * key + side, next = of + 1;
	const size_t first = VEC_SEARCH(*all, &of, has_earlier_owner),
		     n = VEC_SEARCH(*all, &next, has_earlier_owner) - first;
	const size_t shown = r->full || n == NEIGHBOURS_SHOWN + 1 ? n : MIN(n, NEIGHBOURS_SHOWN);

	for (size_t i = 0; i < shown; i++) {
		buf_add_string(out,
		    i > 0                 ? ", "
			: side == CALLERS ? "  - Callers: "
					  : "  - Callees: ");
		cells_mention(out, r, all->at[first + i].other.id, false);
		buf_add_byte(out, ' ');
		cells_weight(out, r, all->at[first + i].other.heaviness);
	}
	if (shown < n)
		buf_printf(out, ", and %zu more", n - shown);
	if (shown > 0)
		buf_add_byte(out, '\n');
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, "- ");
		cells_mention(out, r, s->rows.at[i].id, false);
		buf_add_byte(out, '\n');
		add_list(out, r, s->data, s->rows.at[i].id, CALLERS);
		add_list(out, r, s->data, s->rows.at[i].id, CALLEES);
	}
}

/* With one caller and at most one callee, a function's place in the tree says as much. */
static void
drop_plain(const struct report *r, struct rows *rows)
{
	const struct profile *p = r->profile;
	size_t *degrees = mem_zeroed(intern_count(&p->grouping.keys), 2 * sizeof(*degrees)), n = 0;

	for (size_t i = 0; i < p->calls.len; i++) {
		degrees[2 * (size_t)p->calls.at[i].second + CALLERS] +=
		    has_weight(p->call_tally.at[i].total);
		degrees[2 * (size_t)p->calls.at[i].first + CALLEES] +=
		    has_weight(p->call_tally.at[i].total);
	}
	for (size_t i = 0; i < rows->len; i++) {
		const size_t *degree = &degrees[2 * (size_t)rows->at[i].id];

		if (MAX(degree[CALLERS], degree[CALLEES]) > (r->full ? 0 : 1))
			rows->at[n++] = rows->at[i];
	}
	rows->len = n;
	free(degrees);
}

static void
free_neighbours(void *neighbours)
{
	free(((struct neighbours *)neighbours)->at);
	free(neighbours);
}

void
neighbours_plan(struct report *r, struct section s)
{
	const struct profile *p = r->profile;
	struct neighbours *all = mem_zeroed(1, sizeof(*all));
	bool *hot = mem_zeroed(intern_count(&p->grouping.keys), sizeof(*hot));

	s.rows = report_rank(r, VIEW_FUNCTIONS, false);
	s.rows.len = MIN(s.rows.len, r->rows);
	drop_plain(r, &s.rows);
	for (size_t i = 0; i < s.rows.len; i++)
		hot[s.rows.at[i].id] = true;
	for (size_t i = 0; i < p->calls.len; i++) {
		const uint32_t ends[] = { p->calls.at[i].second, p->calls.at[i].first };
		const struct weights *w = &p->call_tally.at[i];

		for (uint32_t side = CALLERS; side <= CALLEES; side++)
			if (hot[ends[side]] && has_weight(w->total))
				VEC_PUSH(*all,
				    (struct neighbour){ 2 * ends[side] + side,
					{ profile_key(p, ends[!side]), w, w->total[0],
					    ends[!side] } });
	}
	VEC_SORT(*all, by_owner_then_weight);
	free(hot);
	s.render = render;
	s.data = all;
	s.free_data = free_neighbours;
	report_add(r, s, report_minor_rows(r));
}
