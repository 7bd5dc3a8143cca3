/* The report on one profile. Declared in report.h. */
#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/report/figure.h"
#include "common/report/trail.h"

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
	figure_weight(out, m->total[0], r->unit);
	buf_add_string(out, r->unit == UNIT_SAMPLES ? " samples** in " : "** in ");
	figure_things(out, m->tree.ends.len, "stack", "stacks");
	buf_add_string(out, " and ");
	figure_things(
	    out, m->views[0].tally.len, report_subject(r, false), report_subject(r, true));
	buf_add_string(out, ".\n");
}

static void
render_top(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	if (s->view == VIEW_PACKAGES)
		buf_add_string(out, "**By package:** ");
	else
		buf_printf(out, "**Top %zu by self:** ", n);
	for (size_t i = 0; i < n; i++) {
		cells_mention(out, r, s->rows.at[i].key);
		buf_add_byte(out, ' ');
		figure_share(out, s->rows.at[i].heaviness, r->model->total[0]);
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
			figure_weight(out, total ? w->total[0] : w->self[0], r->unit);
			buf_add_string(out, " | ");
			figure_share(out, total ? w->total[0] : w->self[0], r->model->total[0]);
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
		figure_weight(out, s->rows.at[i].heaviness, r->unit);
		buf_add_string(out, " | ");
		figure_share(out, s->rows.at[i].heaviness, r->model->total[0]);
		cells_end_row(out, r, s, s->rows.at[i].key);
	}
}

/* Only some profilers say which line was running. */
static struct rows
executed_lines(const struct report *r)
{
	struct rows rows = rows_of(&r->model->frame_tally, &r->model->framer.frames, false);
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
add_table(struct report *r, struct section s)
{
	s.render = render_table;
	s.rows = report_rank(r, s.view, s.by_total);
	report_add(r, s, s.view == VIEW_FUNCTIONS ? r->rows : r->rows - r->rows / 2);
}

void
profile_plan(struct report *r)
{
	const bool functions = r->level < LEVEL_FILE;

	report_add(r,
	    (struct section){
		.render = render_top, .pace = 20, .rows = report_rank(r, VIEW_FUNCTIONS, false) },
	    MIN(r->rows, TOP_TEN));
	if (r->level != LEVEL_PACKAGE && r->model->views[VIEW_PACKAGES].tally.len > 1)
		report_add(r,
		    (struct section){ .render = render_top,
			.delay = 1,
			.pace = 10,
			.rows = report_rank(r, VIEW_PACKAGES, false),
			.view = VIEW_PACKAGES },
		    MIN(r->rows, TOP_PACKAGES));
	add_table(r,
	    (struct section){ functions ? "Hot functions by self" : "Hottest by self",
		"rows by self", .pace = 10 });
	outline_plan(r, (struct section){ "Call tree", "branches", .delay = 2, .pace = 5 });
	add_table(r,
	    (struct section){ functions ? "Hot functions by total" : "Hottest by total",
		"rows by total", .delay = 5, .pace = 6, .by_total = true });
	neighbours_plan(r,
	    (struct section){ "Callers and callees", "lists of callers", .delay = 6, .pace = 3 });
	if (r->level == LEVEL_FUNCTION)
		report_add(r,
		    (struct section){
			"Hot lines", "lines", render_lines, 8, 4, .rows = executed_lines(r) },
		    r->rows - r->rows / 2);
	stacks_plan(r, (struct section){ "Hot stacks", "stacks", .delay = 10, .pace = 3 });
	if (r->level != LEVEL_FILE)
		add_table(r,
		    (struct section){
			"Files", "files", .delay = 7, .pace = 4, .view = VIEW_FILES });
	if (r->level != LEVEL_PACKAGE)
		add_table(r,
		    (struct section){
			"Packages", "packages", .delay = 4, .pace = 4, .view = VIEW_PACKAGES });
}
