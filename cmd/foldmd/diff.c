/* The report on a change. Declared in report.h. */
#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/report/escape.h"
#include "common/report/figure.h"
#include "common/report/trail.h"

/* A change under this part of the larger total is too small to matter. */
enum { SMALLEST_DIVISOR = 200, LEADS = 3 };
enum change { ANY, GREW, SHRANK, APPEARED, VANISHED };

static void
add_before_and_after(struct buf *out, const struct report *r, const struct count *counts)
{
	figure_weight(out, counts[BEFORE], r->unit);
	buf_add_string(out, " " ARROW " ");
	figure_weight(out, counts[AFTER], r->unit);
}

void
diff_summarise(struct buf *out, const struct report *r)
{
	const struct count *total = r->model->total;
	bool changed = false;

	if (r->model->tree.ends.len == 0) {
		buf_add_string(out, "Both profiles are empty: they have no stacks.\n");
		return;
	}
	buf_add_string(out, "Total ");
	add_before_and_after(out, r, total);
	buf_add_string(out, r->unit == UNIT_SAMPLES ? " samples: **" : ": **");
	figure_change(out, total, r->unit);
	buf_add_string(out, " (");
	figure_relative_change(out, total);
	buf_printf(
	    out, ")**. The %s column was read as before.\n", r->swapped ? "second" : "first");
	for (size_t i = 0; i < r->nsections; i++)
		changed |= r->sections[i].available > 0;
	if (r->full)
		buf_add_string(out, changed ? "" : "Nothing changed.\n");
	else
		buf_add_string(out,
		    changed ? "Changes under 0.5% of the total are left out.\n"
			    : "Nothing changed by 0.5% of the total or more.\n");
}

static void
render_leads(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct intern *keys = &r->model->views[0].keyer.keys;

	for (size_t i = 0; i < n; i++) {
		const struct row *row = &s->rows.at[i];
		const struct count *self = row->weights->self;
		const bool grew = count_compare(self[AFTER], self[BEFORE]) > 0;
		const long double factors[] = { grew ? -1 : 1, grew ? 1 : -1 };
		const struct trail trail = trail_find(&r->model->tree, keys, row->id, factors);

		buf_add_string(out, "- **");
		figure_change(out, self, r->unit);
		buf_add_string(out, "** in ");
		cells_introduce(out, r, row->key);
		buf_add_string(out, " (");
		add_before_and_after(out, r, self);
		buf_add_byte(out, ')');
		if (trail.len > 1) {
			buf_add_string(out, ", by ");
			trail_format(out, &trail, keys, true);
		}
		buf_add_byte(out, '\n');
	}
}

static void
render_table(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	buf_add_string(out, "| Change | % | Before | After | Share |");
	cells_end_header(out, r, s, 5);
	for (size_t i = 0; i < n; i++) {
		const struct weights *w = s->rows.at[i].weights;
		const struct count *counts = s->by_total ? w->total : w->self;

		buf_add_string(out, "| ");
		figure_change(out, counts, r->unit);
		buf_add_string(out, " | ");
		figure_relative_change(out, counts);
		for (size_t column = 0; column < COLUMNS; column++) {
			buf_add_string(out, " | ");
			figure_weight(out, counts[column], r->unit);
		}
		for (size_t column = 0; column < COLUMNS; column++) {
			buf_add_string(out, column == BEFORE ? " | " : " " ARROW " ");
			figure_share(out, counts[column], r->model->total[column]);
		}
		cells_end_row(out, r, s, s->rows.at[i].key);
	}
}

static bool
is_change(const struct count *counts, enum change change)
{
	if (change == APPEARED || change == VANISHED)
		return count_is_zero(counts[change == APPEARED ? BEFORE : AFTER]);
	return change == ANY ||
	    (count_compare(counts[AFTER], counts[BEFORE]) > 0) == (change == GREW);
}

static void
add_table(struct report *r, enum change change, struct section s)
{
	size_t n = 0;

	s.render = render_table;
	s.rows = report_rank(r, s.view, s.by_total);
	for (size_t i = 0; i < s.rows.len; i++)
		if (is_change(s.by_total ? s.rows.at[i].weights->total : s.rows.at[i].weights->self,
			change))
			s.rows.at[n++] = s.rows.at[i];
	s.rows.len = n;
	report_add(r, s, s.view == VIEW_FUNCTIONS ? r->rows : r->rows - r->rows / 2);
}

void
diff_plan(struct report *r)
{
	const struct count *total = r->model->total;

	r->smallest = r->full
	    ? count_of(0)
	    : count_divide(count_max(total[BEFORE], total[AFTER]), SMALLEST_DIVISOR);
	report_add(r,
	    (struct section){ "Largest changes", NULL, render_leads, 0, 3,
		.rows = report_rank(r, VIEW_FUNCTIONS, false) },
	    MIN(r->rows, LEADS));
	add_table(r, GREW,
	    (struct section){
		"Regressions by self", "regressions by self", .delay = 1, .pace = 10 });
	add_table(r, SHRANK,
	    (struct section){
		"Improvements by self", "improvements by self", .delay = 2, .pace = 6 });
	outline_plan(r,
	    (struct section){
		"Call paths that carry the change", "branches", .delay = 3, .pace = 5 });
	add_table(r, GREW,
	    (struct section){ "Regressions by total", "regressions by total", .delay = 5, .pace = 6,
		.by_total = true });
	add_table(r, SHRANK,
	    (struct section){ "Improvements by total", "improvements by total", .delay = 7,
		.pace = 4, .by_total = true });
	add_table(r, APPEARED,
	    (struct section){ "New functions", "new", .delay = 6, .pace = 4, .by_total = true });
	add_table(r, VANISHED,
	    (struct section){
		"Vanished functions", "vanished", .delay = 6, .pace = 4, .by_total = true });
	stacks_plan(r, (struct section){ "Changed stacks", "stacks", .delay = 10, .pace = 3 });
	if (r->level != LEVEL_FILE)
		add_table(r, ANY,
		    (struct section){
			"Files", "files", .delay = 9, .pace = 4, .view = VIEW_FILES });
	if (r->level != LEVEL_PACKAGE)
		add_table(r, ANY,
		    (struct section){
			"Packages", "packages", .delay = 8, .pace = 4, .view = VIEW_PACKAGES });
}
