#include "cmd/folded2svg/layout.h"

/* librsvg renders at most 32,767 pixels a side, and a million elements: a box takes up to four. */
enum { ROWS_MAX = 1000, BOXES_MAX = 240000 };
enum { PANEL_GAP = 12, PANEL_WIDTH_MIN = 4 };

/* How far a row has got, and the narrow siblings just before that point. */
struct cursor {
	double x, narrow;
};

static void
end_run(struct panel *p, struct cursor *c, uint32_t depth)
{
	if (c->narrow >= 1)
		VEC_PUSH(p->boxes, (struct box){ c->x - c->narrow, c->narrow, depth, NONE });
	c->narrow = 0;
}

static void
place_boxes(struct layout *l, const struct flame *f, enum graph graph, double min_width)
{
	struct panel *p = &l->panels[graph];
	const long double whole = count_real(flame_weight(f, 0, graph));
	struct cursor cursors[ROWS_MAX + 1] = { { 0 } };
	uint32_t open = 0; /* The deepest row whose frames' caller is drawn. */

	for (uint32_t node = 0; node < f->nodes.len; node++) {
		const uint32_t depth = f->nodes.at[node].depth;
		const double width =
		    (double)(count_real(flame_weight(f, node, graph)) * p->width / whole);
		const bool narrow = node > 0 && width < min_width;

		if (width == 0)
			continue;
		l->frames += node > 0;
		l->narrow += narrow;
		for (; open > depth; open--)
			end_run(p, &cursors[open], open);
		if (depth > open || depth == ROWS_MAX)
			continue;
		struct cursor *c = &cursors[depth];

		if (narrow) {
			c->narrow += width;
		} else {
			end_run(p, c, depth);
			VEC_PUSH(p->boxes, (struct box){ c->x, width, depth, node });
			cursors[++open] = (struct cursor){ c->x, 0 };
		}
		c->x += width;
	}
	for (; open > 0; open--)
		end_run(p, &cursors[open], open);
}

/* Keeps as many rows as a renderer can take. */
static void
limit_rows(struct layout *l)
{
	size_t in_row[ROWS_MAX] = { 0 }, boxes = 0;

	for (const struct panel *p = l->panels; p < l->panels + GRAPHS; p++)
		for (size_t i = 0; i < p->boxes.len; i++)
			in_row[p->boxes.at[i].depth]++;
	while (l->rows < ROWS_MAX && in_row[l->rows] > 0 && (boxes += in_row[l->rows]) <= BOXES_MAX)
		l->rows++;
	l->deep = l->frames - l->narrow;
	for (struct panel *p = l->panels; p < l->panels + GRAPHS; p++) {
		size_t kept = 0;

		for (size_t i = 0; i < p->boxes.len; i++) {
			const struct box b = p->boxes.at[i];

			if (b.depth >= l->rows)
				continue;
			p->boxes.at[kept++] = b;
			l->deep -= b.depth > 0 && b.node != NONE;
		}
		p->boxes.len = kept;
	}
}

void
layout_make(struct layout *l, const struct flame *f, double width, double min_width)
{
	const long double kept = count_real(flame_weight(f, 0, GRAPH_MAIN)),
			  gone = count_real(flame_weight(f, 0, GRAPH_VANISHED));
	struct panel *left = &l->panels[GRAPH_MAIN], *right = &l->panels[GRAPH_VANISHED];

	if (kept > 0 && gone > 0) {
		const double room = width - PANEL_GAP,
			     share = (double)(room * kept / (kept + gone));

		left->width = MAX(PANEL_WIDTH_MIN, MIN(share, room - PANEL_WIDTH_MIN));
		right->width = room - left->width;
		right->x = left->width + PANEL_GAP;
	} else if (kept > 0 || gone > 0) {
		(kept > 0 ? left : right)->width = width;
	}
	for (enum graph graph = GRAPH_MAIN; graph < GRAPHS; graph++)
		if (l->panels[graph].width > 0)
			place_boxes(l, f, graph, min_width);
	limit_rows(l);
}

void
layout_free(struct layout *l)
{
	for (size_t i = 0; i < GRAPHS; i++)
		free(l->panels[i].boxes.at);
}
