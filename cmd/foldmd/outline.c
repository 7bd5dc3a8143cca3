#include "cmd/foldmd/outline.h"

#include "cmd/foldmd/cells.h"
#include "common/base/arithmetic.h"
#include "common/report/escape.h"

/* Past this depth a number stands in for the indentation. */
enum { INDENT_MAX = 24, FIGURES = 4 };
/* A chain is broken where a frame's own weight is this percentage of the total. */
#define SELF_MIN count_of(2)
/* Under this percentage a lesser figure is left blank. */
#define FIGURE_MIN ((struct count){ 0, COUNT_ONE / 10 })

#define FORK "\xe2\x94\x9c\xe2\x94\x80 "
#define CORNER "\xe2\x94\x94\xe2\x94\x80 "
#define TRUNK "\xe2\x94\x82  "
#define CYCLE "\xe2\x86\xbb"

/* A line of the drawing. */
struct tree_line {
	const struct branch *branch; /* NULL for the stacks under no root that is shown. */
	uint32_t above;              /* The line that it hangs from, or NONE. */
	uint32_t last_below;         /* The last that hangs from it. */
	uint32_t depth, hidden;      /* Hidden frames lie between it and the line above. */
	struct weights weights;
	struct count rest[COLUMNS]; /* Of its total: neither self, nor in a line below. */
};

struct drawing {
	const struct report *report;
	const struct branches *branches;
	uint32_t *children;      /* By branch: how many are among the rows. */
	struct tree_line *lines; /* With room for every branch, and one more. */
	size_t nlines;
	struct count whole;
	bool any_hidden, any_cycle, any_rest;
};

static bool
is_app(const struct drawing *d, size_t branch)
{
	return d->report->sums->functions[d->branches->at[branch].key].is_app;
}

/* A frame in the middle of a chain matters only if weight leaves there, or the application does. */
static bool
matters(const struct drawing *d, size_t i, uint32_t above)
{
	const struct branch *b = &d->branches->at[i];

	if (d->report->full || b->parent == NONE || d->children[i] != 1 ||
	    d->children[b->parent] > 1)
		return true;
	return (is_app(d, i) && !is_app(d, i + 1)) || (is_app(d, b->parent) && !is_app(d, i)) ||
	    !count_under_percent(heaviness(b->weights.self), SELF_MIN, d->whole) ||
	    count_under_percent(b->importance, count_of(75), d->lines[above].branch->importance);
}

static void
subtract(struct count *counts, const struct count *part)
{
	for (size_t i = 0; i < COLUMNS; i++)
		counts[i] = count_minus(counts[i], part[i]);
}

static void
add_line(struct drawing *d, const struct branch *b, uint32_t above, uint32_t hidden)
{
	struct tree_line s = { b, above, NONE, 0, hidden, b->weights,
		{ b->weights.total[BEFORE], b->weights.total[AFTER] } };

	subtract(s.rest, b->weights.self);
	if (above != NONE) {
		s.depth = d->lines[above].depth + 1;
		d->lines[above].last_below = (uint32_t)d->nlines;
		subtract(d->lines[above].rest, b->weights.total);
	}
	d->any_hidden |= hidden > 0;
	d->any_cycle |= b->recurs;
	d->lines[d->nlines++] = s;
}

static bool
is_negligible(const struct drawing *d, const struct count *counts)
{
	return count_is_zero(heaviness(counts)) ||
	    (!d->report->full && count_under_percent(heaviness(counts), FIGURE_MIN, d->whole));
}

static void
lay_out(struct drawing *d, size_t rows)
{
	const struct branches *all = d->branches;
	uint32_t *line_of = array_ids(all->len); /* By branch: its own, or the nearest above. */
	struct tree_line others = { .above = NONE };
	uint32_t hidden = 0;

	memcpy(others.weights.total, d->report->sums->total, sizeof(others.weights.total));
	for (size_t i = 0; i < all->len; i++)
		if (all->at[i].first_row <= rows && all->at[i].parent != NONE)
			d->children[all->at[i].parent]++;
	for (size_t i = 0; i < all->len; i++) {
		const struct branch *b = &all->at[i];

		if (b->first_row > rows)
			continue;
		const uint32_t above = line_of[i] = b->parent != NONE ? line_of[b->parent] : NONE;

		if (above == NONE)
			subtract(others.weights.total, b->weights.total);
		/* Hiding one frame alone would save nothing worth the loss. */
		if (matters(d, i, above) || (hidden == 0 && matters(d, i + 1, above))) {
			line_of[i] = (uint32_t)d->nlines;
			add_line(d, b, above, hidden);
			hidden = 0;
		} else {
			hidden++;
		}
	}
	if (!d->report->diff && !is_negligible(d, others.weights.total))
		d->lines[d->nlines++] = others;
	for (size_t i = 0; i < d->nlines && !d->report->diff; i++)
		d->any_rest |= !is_negligible(d, d->lines[i].rest);
	free(line_of);
}

static void
add_figure(struct buf *out, const struct drawing *d, const struct tree_line *s, size_t column)
{
	const struct report *r = d->report;
	const struct count *counts = column < 2 ? s->weights.total
	    : column == 2                       ? s->weights.self
						: s->rest;

	if (column == 1 && r->diff)
		cells_relative_change(out, r, counts);
	else if (column == 1)
		cells_weight(out, r, counts[0]);
	else if (column > 1 && is_negligible(d, counts))
		return;
	else if (r->diff)
		cells_change(out, r, counts);
	else
		cells_share(out, r, counts[0]);
}

/* Bit N of the trunks is set while the line at depth N has a later sibling. */
static void
add_indentation(struct buf *out, const struct drawing *d, size_t i, uint32_t *trunks)
{
	const struct tree_line *s = &d->lines[i];

	if (s->above == NONE)
		return;
	const bool last = d->lines[s->above].last_below == i;

	if (s->depth <= INDENT_MAX)
		*trunks = (*trunks & ~(1U << s->depth)) | (uint32_t)!last << s->depth;
	for (uint32_t depth = 1; depth < MIN(s->depth, INDENT_MAX + 1); depth++)
		buf_add_string(out, (*trunks >> depth & 1) != 0 ? TRUNK : "   ");
	if (s->depth > INDENT_MAX)
		buf_printf(out, "[%u] ", (unsigned)s->depth);
	else
		buf_add_string(out, last ? CORNER : FORK);
}

static void
add_frame(struct buf *out, const struct report *r, const struct tree_line *s)
{
	struct buf name = { 0 };

	if (s->branch == NULL) {
		buf_add_string(out, "(all other stacks)");
		return;
	}
	if (s->hidden > 0)
		buf_printf(out, "(+%u) ", (unsigned)s->hidden);
	names_add_short(&name, &r->names, s->branch->key, true);
	escape_visible(out, buf_text(&name), cells_name_limit(r));
	buf_add_string(out, s->branch->recurs ? " " CYCLE : "");
	free(name.at);
}

static void
draw(struct buf *out, const struct drawing *d)
{
	static const char *const headers[][FIGURES] = { { "share", "total", "self", "rest" },
		{ "change", "%", "self", "" } };
	const char *const *header = headers[d->report->diff];
	struct buf figure = { 0 };
	const size_t columns = d->any_rest ? FIGURES : FIGURES - 1;
	size_t widths[FIGURES];
	uint32_t trunks = 0;

	for (size_t column = 0; column < columns; column++) {
		widths[column] = strlen(header[column]);
		for (size_t i = 0; i < d->nlines; i++, figure.len = 0) {
			add_figure(&figure, d, &d->lines[i], column);
			widths[column] = MAX(widths[column], figure.len);
		}
		buf_printf(out, "%*s%c", (int)widths[column], header[column],
		    column + 1 < columns ? ' ' : '\n');
	}
	for (size_t i = 0; i < d->nlines; i++) {
		for (size_t column = 0; column < columns; column++, figure.len = 0) {
			add_figure(&figure, d, &d->lines[i], column);
			buf_printf(out, "%*s ", (int)widths[column], buf_string(&figure));
		}
		buf_add_byte(out, ' ');
		add_indentation(out, d, i, &trunks);
		add_frame(out, d->report, &d->lines[i]);
		buf_add_byte(out, '\n');
	}
	free(figure.at);
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct branches *branches = &r->branches;
	struct drawing d = { .report = r,
		.branches = branches,
		.children = mem_zeroed(branches->len, sizeof(*d.children)),
		.lines = mem_zeroed(branches->len + 1, sizeof(*d.lines)),
		.whole = count_max(r->sums->total[BEFORE], r->sums->total[AFTER]) };
	struct buf tree = { 0 };

	(void)s;
	lay_out(&d, n);
	draw(&tree, &d);
	const size_t fence = MAX(escape_fence_length(buf_text(&tree)), 3);

	buf_printf(out, "%s%s%s", d.any_rest ? "`rest` is in callees that are not shown.\n" : "",
	    d.any_hidden ? "`(+N)` skips N frames of a chain.\n" : "",
	    d.any_cycle ? "`" CYCLE "` recurs, and its cycles are folded into it.\n" : "");
	buf_repeat(out, '\n', d.any_rest || d.any_hidden || d.any_cycle);
	buf_repeat(out, '`', fence);
	buf_add_string(out, "text\n");
	buf_add(out, buf_text(&tree));
	buf_repeat(out, '`', fence);
	buf_add_byte(out, '\n');
	free(tree.at);
	free(d.children);
	free(d.lines);
}

static size_t
most_rows(const struct report *r)
{
	return r->rows - r->rows / 4;
}

bool
outline_shows(const struct report *r, const struct row *row, uint64_t percent)
{
	for (size_t i = 0; i < r->branches.len; i++) {
		const struct branch *b = &r->branches.at[i];

		if (b->key == row->id && b->first_row <= most_rows(r) &&
		    !count_under_percent(heaviness(b->weights.total), count_of(percent),
			heaviness(row->weights->total)))
			return true;
	}
	return false;
}

void
outline_plan(struct report *r, struct section s)
{
	const struct branches *all = &r->branches;

	/* Until it has a call, the tree only repeats the table by self. */
	for (size_t i = 0; i < all->len; i++)
		if (all->at[i].parent != NONE && (s.fewest == 0 || all->at[i].first_row < s.fewest))
			s.fewest = all->at[i].first_row;
	s.available = s.fewest > 0 ? all->rows : 0;
	s.render = render;
	report_add(r, s, most_rows(r));
}
