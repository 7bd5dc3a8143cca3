#include "cmd/foldmd/neighbours.h"

#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/base/arithmetic.h"
#include "common/base/text_order.h"

enum { NEIGHBOURS_SHOWN = 3 };
/* A neighbour needs this percentage of the function's total. */
#define NOTABLE count_of(5)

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
by_list_then_weight(const void *left, const void *right)
{
	const struct neighbour *a = left, *b = right;
	const int order = a->of != b->of ? ORDER(a->of, b->of)
					 : count_compare(b->other.heaviness, a->other.heaviness);

	return order != 0 ? order : text_compare(a->other.key, b->other.key);
}

static bool
has_earlier_list(const void *neighbour, const void *of)
{
	return ((const struct neighbour *)neighbour)->of < *(const uint32_t *)of;
}

/* Returns a part of the array. */
static struct neighbours
find_list(const struct neighbours *all, uint32_t key, enum side side)
{
	const uint32_t of = 2 * key + side, next = of + 1;
	const size_t first = VEC_SEARCH(*all, &of, has_earlier_list),
		     n = VEC_SEARCH(*all, &next, has_earlier_list) - first;

	return (struct neighbours){ n > 0 ? all->at + first : NULL, n, 0 };
}

static void
add_list(struct buf *out, const struct report *r, const struct neighbours *all, uint32_t key,
    enum side side)
{
	const struct neighbours list = find_list(all, key, side);
	const size_t shown = r->full ? list.len : MIN(list.len, NEIGHBOURS_SHOWN);

	for (size_t i = 0; i < shown; i++) {
		buf_add_string(out,
		    i > 0                 ? ", "
			: side == CALLERS ? "  - Callers: "
					  : "  - Callees: ");
		cells_mention(out, r, list.at[i].other.id);
		buf_add_byte(out, ' ');
		cells_weight(out, r, list.at[i].other.heaviness);
	}
	if (shown < list.len)
		buf_printf(out, ", and %zu more", list.len - shown);
	if (shown > 0)
		buf_add_byte(out, '\n');
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, "- ");
		cells_mention(out, r, s->rows.at[i].id);
		buf_add_byte(out, '\n');
		add_list(out, r, s->data, s->rows.at[i].id, CALLERS);
		add_list(out, r, s->data, s->rows.at[i].id, CALLEES);
	}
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
	const struct sums *p = r->sums;
	struct neighbours *all = mem_zeroed(1, sizeof(*all));
	bool *hot = mem_zeroed(intern_count(&p->grouping.keys), sizeof(*hot));

	s.rows = report_hottest(r);
	const size_t candidates = MIN(report_notable_rows(r, &s.rows), r->rows);

	for (size_t i = 0; i < candidates; i++)
		hot[s.rows.at[i].id] = r->full || !outline_shows(r, &s.rows.at[i], 90);
	for (size_t i = 0; i < p->calls.len; i++) {
		const uint32_t ends[] = { p->calls.at[i].second, p->calls.at[i].first };
		const struct weights *w = &p->call_tally.at[i];

		for (uint32_t side = CALLERS; side <= CALLEES; side++)
			if (hot[ends[side]] && has_weight(w->total) &&
			    (r->full ||
				!count_under_percent(w->total[0], NOTABLE,
				    p->tallies[VIEW_FUNCTIONS].at[ends[side]].total[0])))
				VEC_PUSH(*all,
				    (struct neighbour){ 2 * ends[side] + side,
					{ sums_key(p, ends[!side]), w, w->total[0],
					    ends[!side] } });
	}
	VEC_SORT(*all, by_list_then_weight);
	free(hot);
	/* With one caller and at most one callee there is nothing to choose between. */
	s.rows.len = 0;
	for (size_t i = 0; i < candidates; i++)
		if (MAX(find_list(all, s.rows.at[i].id, CALLERS).len,
			find_list(all, s.rows.at[i].id, CALLEES).len) > (r->full ? 0 : 1))
			s.rows.at[s.rows.len++] = s.rows.at[i];
	s.render = render;
	s.data = all;
	s.free_data = free_neighbours;
	report_add(r, s, report_minor_rows(r));
}
