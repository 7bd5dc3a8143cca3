/* The report on one profile. Declared in report.h. */
#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/folded/frame.h"
#include "common/report/call_path.h"
#include "common/report/numbers.h"

enum { TOP_TEN = 10, TOP_PACKAGES = 5 };

void
profile_summarise(struct buf *out, const struct report *r)
{
	const struct model *m = r->model;

	if (m->tree.ends.len == 0) {
		buf_add_string(out, "The profile is empty: it has no stacks.\n");
		return;
	}
	buf_add_string(out, "Total **");
	number_weight(out, m->total[0], r->unit);
	buf_add_string(out, r->unit == UNIT_SAMPLES ? " samples** in " : "** in ");
	number_things(out, m->tree.ends.len, "stack", "stacks");
	buf_add_string(out, " and ");
	number_things(
	    out, m->views[0].tally.len, report_subject(r, false), report_subject(r, true));
	buf_add_string(out, ".\n");
}

static void
render_top(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	if (s->kind->view == VIEW_PACKAGES)
		buf_add_string(out, "**By package:** ");
	else
		buf_printf(out, "**Top %zu by self:** ", n);
	for (size_t i = 0; i < n; i++) {
		cells_mention(out, r, s->rows.at[i].key);
		buf_add_byte(out, ' ');
		number_share(out, s->rows.at[i].heaviness, r->model->total[0]);
		buf_add_string(out, i + 1 < n ? ", " : "\n");
	}
}

static void
render_table(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	buf_add_string(out, "| Self | Self% | Total | Total% |");
	cells_end_header(out, r, s, 4);
	for (size_t i = 0; i < n; i++) {
		const struct weights *w = s->rows.at[i].weights;

		for (int total = 0; total <= 1; total++) {
			buf_add_string(out, total ? " | " : "| ");
			number_weight(out, total ? w->total[0] : w->self[0], r->unit);
			buf_add_string(out, " | ");
			number_share(out, total ? w->total[0] : w->self[0], r->model->total[0]);
		}
		cells_end_row(out, r, s, s->rows.at[i].key);
	}
}

static void
render_lines(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	buf_add_string(out, "| Self | Self% |");
	cells_end_header(out, r, s, 2);
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, "| ");
		number_weight(out, s->rows.at[i].heaviness, r->unit);
		buf_add_string(out, " | ");
		number_share(out, s->rows.at[i].heaviness, r->model->total[0]);
		cells_end_row(out, r, s, s->rows.at[i].key);
	}
}

/* Only some profilers say which line was running. */
static struct rows
executed_lines(const struct report *r)
{
	struct rows rows = rows_of(&r->model->frame_tally, &r->model->splitter.frames, false);
	size_t n = 0;

	for (size_t i = 0; i < rows.len; i++) {
		const struct frame f = frame_parse(rows.at[i].key);

		if (f.line != NO_POSITION && f.column == NO_POSITION &&
		    !count_is_zero(rows.at[i].heaviness))
			rows.at[n++] = rows.at[i];
	}
	rows.len = n;
	rows_rank(&rows);
	return rows;
}

static void
plan_top(struct report *r, struct section s)
{
	s.render = render_top;
	s.rows = report_rank(r, s.kind);
	if (s.kind->view == VIEW_FUNCTIONS)
		report_add(r, s, MIN(r->rows, TOP_TEN));
	else
		report_add(r, s, s.rows.len > 1 ? MIN(r->rows, TOP_PACKAGES) : 0);
}

static void
plan_table(struct report *r, struct section s)
{
	s.render = render_table;
	s.rows = report_rank(r, s.kind);
	report_add(r, s, report_table_rows(r, s.kind));
}

static void
plan_lines(struct report *r, struct section s)
{
	if (r->level != LEVEL_FUNCTION)
		return;
	s.render = render_lines;
	s.rows = executed_lines(r);
	report_add(r, s, report_minor_rows(r));
}

void
profile_plan(struct report *r)
{
	static const struct section_kind kinds[] = {
		{ NULL, NULL, 0, 20, VIEW_FUNCTIONS, false, ANY, plan_top },
		{ NULL, NULL, 1, 10, VIEW_PACKAGES, false, ANY, plan_top },
		{ "Hot functions by self", "rows by self", 0, 10, VIEW_FUNCTIONS, false, ANY,
		    plan_table },
		{ "Call tree", "branches", 2, 5, VIEW_FUNCTIONS, true, ANY, outline_plan },
		{ "Hot functions by total", "rows by total", 5, 6, VIEW_FUNCTIONS, true, ANY,
		    plan_table },
		{ "Callers and callees", "lists of callers", 6, 3, VIEW_FUNCTIONS, false, ANY,
		    neighbours_plan },
		{ "Hot lines", "lines", 8, 4, VIEW_FUNCTIONS, false, ANY, plan_lines },
		{ "Hot stacks", "stacks", 10, 3, VIEW_FUNCTIONS, false, ANY, stacks_plan },
		{ "Files", "files", 7, 4, VIEW_FILES, false, ANY, plan_table },
		{ "Packages", "packages", 4, 4, VIEW_PACKAGES, false, ANY, plan_table },
	};

	report_plan(r, kinds, LENGTH(kinds));
}
