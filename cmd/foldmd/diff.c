/* The report on a change. Declared in report.h. */
#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/base/ratio.h"
#include "common/report/call_path.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

/* A change under this part of the larger total is too small to matter. */
enum { SMALLEST_DIVISOR = 200, LEADS = 3 };

static void
add_before_and_after(struct buf *out, const struct report *r, const struct count *counts)
{
	number_weight(out, counts[BEFORE], r->unit);
	buf_add_string(out, " " ARROW " ");
	number_weight(out, counts[AFTER], r->unit);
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
	number_change(out, total, r->unit);
	buf_add_string(out, " (");
	number_relative_change(out, total);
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
	const struct intern *keys = &r->model->views[0].grouping.keys;

	for (size_t i = 0; i < n; i++) {
		const struct row *row = &s->rows.at[i];
		const struct count *self = row->weights->self;
		const bool grew = count_compare(self[AFTER], self[BEFORE]) > 0;
		const long double factors[] = { grew ? -1 : 1, grew ? 1 : -1 };
		const struct call_path trail =
		    call_path_find(&r->model->tree, keys, row->id, factors);

		buf_add_string(out, "- **");
		number_change(out, self, r->unit);
		buf_add_string(out, "** in ");
		cells_introduce(out, r, row->key);
		buf_add_string(out, " (");
		add_before_and_after(out, r, self);
		buf_add_byte(out, ')');
		if (trail.len > 1) {
			buf_add_string(out, ", by ");
			call_path_format(out, &trail, keys, true);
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
		const struct count *counts = s->kind->by_total ? w->total : w->self;

		buf_add_string(out, "| ");
		number_change(out, counts, r->unit);
		buf_add_string(out, " | ");
		number_relative_change(out, counts);
		for (size_t column = 0; column < COLUMNS; column++) {
			buf_add_string(out, " | ");
			number_weight(out, counts[column], r->unit);
		}
		for (size_t column = 0; column < COLUMNS; column++) {
			buf_add_string(out, column == BEFORE ? " | " : " " ARROW " ");
			number_share(out, counts[column], r->model->total[column]);
		}
		cells_end_row(out, r, s, s->rows.at[i].key);
	}
}

static void
plan_leads(struct report *r, struct section s)
{
	s.render = render_leads;
	s.rows = report_rank(r, s.kind);
	report_add(r, s, MIN(r->rows, LEADS));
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
plan_table(struct report *r, struct section s)
{
	size_t n = 0;

	s.render = render_table;
	s.rows = report_rank(r, s.kind);
	for (size_t i = 0; i < s.rows.len; i++) {
		const struct weights *w = s.rows.at[i].weights;

		if (is_change(s.kind->by_total ? w->total : w->self, s.kind->change))
			s.rows.at[n++] = s.rows.at[i];
	}
	s.rows.len = n;
	report_add(r, s, report_table_rows(r, s.kind));
}

void
diff_plan(struct report *r)
{
	static const struct section_kind kinds[] = {
		{ "Largest changes", NULL, 0, 3, VIEW_FUNCTIONS, false, ANY, plan_leads },
		{ "Regressions by self", "regressions by self", 1, 10, VIEW_FUNCTIONS, false, GREW,
		    plan_table },
		{ "Improvements by self", "improvements by self", 2, 6, VIEW_FUNCTIONS, false,
		    SHRANK, plan_table },
		{ "Call paths that carry the change", "branches", 3, 5, VIEW_FUNCTIONS, true, ANY,
		    outline_plan },
		{ "Regressions by total", "regressions by total", 5, 6, VIEW_FUNCTIONS, true, GREW,
		    plan_table },
		{ "Improvements by total", "improvements by total", 7, 4, VIEW_FUNCTIONS, true,
		    SHRANK, plan_table },
		{ "New functions", "new", 6, 4, VIEW_FUNCTIONS, true, APPEARED, plan_table },
		{ "Vanished functions", "vanished", 6, 4, VIEW_FUNCTIONS, true, VANISHED,
		    plan_table },
		{ "Changed stacks", "stacks", 10, 3, VIEW_FUNCTIONS, false, ANY, stacks_plan },
		{ "Files", "files", 9, 4, VIEW_FILES, false, ANY, plan_table },
		{ "Packages", "packages", 8, 4, VIEW_PACKAGES, false, ANY, plan_table },
	};
	const struct count whole = count_max(r->model->total[BEFORE], r->model->total[AFTER]);

	r->smallest = r->full ? count_of(0) : count_divide(whole, SMALLEST_DIVISOR);
	report_plan(r, kinds, LENGTH(kinds));
}
