#include "cmd/folded2svg/layout.h"

/* librsvg renders at most 32,767 pixels a side, and a million elements: a box takes up to four. */
enum { ROWS_MAX = 1000, BOXES_MAX = 240000 };
/* So many rows fit any screen, and are drawn whether or not they can be read. */
enum { ROWS_MIN = 24 };

/* How far a row has got, and the narrow siblings just before that point. */
struct cursor {
	double x, narrow;
};

static void
end_run(struct layout *l, struct cursor *c, uint32_t depth)
{
	if (c->narrow >= 1)
		VEC_PUSH(l->boxes, (struct box){ c->x - c->narrow, c->narrow, depth, NONE });
	c->narrow = 0;
}

static void
place_boxes(struct layout *l, const struct flame *f, double full, double min_width)
{
	struct cursor cursors[ROWS_MAX + 2] = { { 0 } };
	uint32_t open = 0; /* The deepest row whose frames' caller is drawn. */

	for (uint32_t node = 0; node < f->nodes.len; node++) {
		if (f->nodes.at[node].width == 0)
			continue;
		const uint32_t depth = f->nodes.at[node].depth;
		const double width = f->nodes.at[node].width * full / f->nodes.at[0].width;
		const bool narrow = node > 0 && width < min_width;

		l->frames += node > 0;
		l->narrow += narrow;
		for (; open > depth; open--)
			end_run(l, &cursors[open], open);
		if (depth > open || depth > ROWS_MAX)
			continue;
		struct cursor *c = &cursors[depth];

		if (narrow) {
			c->narrow += width;
		} else {
			end_run(l, c, depth);
			VEC_PUSH(l->boxes, (struct box){ c->x, width, depth, node });
			cursors[++open] = (struct cursor){ c->x, 0 };
		}
		c->x += width;
	}
	for (; open > 0; open--)
		end_run(l, &cursors[open], open);
}

/* Returns how many rows are worth drawing, and within what a renderer can take. */
static size_t
count_rows(const struct layout *l, double readable)
{
	size_t in_row[ROWS_MAX + 1] = { 0 }, wanted = ROWS_MIN, rows = 0, boxes = 0;

	for (size_t i = 0; i < l->boxes.len; i++) {
		const struct box b = l->boxes.at[i];

		in_row[b.depth]++;
		if (b.node != NONE && b.width >= readable)
			wanted = MAX(wanted, b.depth + 1);
	}
	while (rows < MIN(wanted, ROWS_MAX) && (boxes += in_row[rows]) <= BOXES_MAX)
		rows++;
	return rows;
}

void
layout_make(
    struct layout *l, const struct flame *f, double width, double min_width, double readable)
{
	place_boxes(l, f, width, min_width);
	const size_t rows = count_rows(l, readable), placed = l->boxes.len;

	l->deep = l->frames - l->narrow;
	l->boxes.len = 0;
	for (size_t i = 0; i < placed; i++) {
		struct box b = l->boxes.at[i];

		if (b.depth > rows)
			continue;
		/* Strips show which towers go on. */
		if (b.depth == rows)
			b.node = NONE;
		l->boxes.at[l->boxes.len++] = b;
		l->deep -= b.depth > 0 && b.node != NONE;
		l->rows = MAX(l->rows, b.depth + 1);
	}
}
