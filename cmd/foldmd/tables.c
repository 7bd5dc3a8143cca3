#include "cmd/foldmd/tables.h"

#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "cmd/foldmd/wrappers.h"
#include "common/base/arithmetic.h"
#include "common/report/escape.h"

enum { OWNERS_IN_LINE = 5 };
/* The percentage that earns an owner a place in that line. */
#define NOTABLE count_of(1)

static void
add_weight(struct buf *out, const struct report *r, struct count weight)
{
	buf_add_string(out, " ");
	cells_weight(out, r, weight);
	buf_add_string(out, " | ");
	cells_share(out, r, weight);
	buf_add_string(out, " |");
}

static void
add_change(struct buf *out, const struct report *r, const struct count *counts)
{
	buf_add_string(out, " ");
	cells_change(out, r, counts);
	buf_add_string(out, " | ");
	cells_relative_change(out, r, counts);
	for (size_t side = 0; side < COLUMNS; side++) {
		buf_add_string(out, " | ");
		cells_weight(out, r, counts[side]);
	}
	buf_add_string(out, " |");
}

/* The totals have columns only if one differs from its self weight, and locations if there is one.
 */
static void
add_table(struct buf *out, const struct report *r, const struct section *s, size_t n, bool by_total)
{
	const char *const subjects[] = { report_subject(r, false), "file", "owner" };
	const char *subject = subjects[s->kind->view];
	bool totals = false, located = false;

	for (const struct row *row = s->rows.at; row < s->rows.at + n; row++) {
		const struct frame f = frame_parse(row->key);

		totals |= count_compare(row->weights->self[0], row->weights->total[0]) != 0;
		located |= s->kind->view == VIEW_FUNCTIONS && names_is_located(&r->names, &f);
	}
	buf_printf(out, "%s %c%s |%s\n|--:|--:|%s---|%s\n",
	    r->diff      ? "| Change | % | Before | After |"
		: totals ? "| Self | Self% | Total | Total% |"
			 : "| Self | Self% |",
	    subject[0] - 'a' + 'A', subject + 1, located ? " Location |" : "",
	    r->diff || totals ? "--:|--:|" : "", located ? "---|" : "");
	for (const struct row *row = s->rows.at; row < s->rows.at + n; row++) {
		buf_add_byte(out, '|');
		if (r->diff)
			add_change(out, r, by_total ? row->weights->total : row->weights->self);
		else
			add_weight(out, r, row->weights->self[0]);
		if (!r->diff && totals)
			add_weight(out, r, row->weights->total[0]);
		cells_end_row(out, r, row->key, located);
	}
}

static void
render_self(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	add_table(out, r, s, n, false);
}

static void
render_totals(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	add_table(out, r, s, n, true);
}

void
tables_plan_self(struct report *r, struct section s)
{
	s.render = render_self;
	s.rows = report_rank(r, VIEW_FUNCTIONS, false);
	report_add(r, s, r->rows);
}

void
tables_plan_totals(struct report *r, struct section s)
{
	bool is_news = r->full;

	s.render = render_totals;
	s.rows = report_rank(r, VIEW_FUNCTIONS, true);
	if (!r->full)
		wrappers_drop(r->sums, &s.rows);
	for (size_t i = 0; i < MIN(report_notable_rows(r, &s.rows), r->rows) && !is_news; i++)
		is_news = !outline_shows(r, &s.rows.at[i]);
	s.rows.len = is_news ? s.rows.len : 0;
	report_add(r, s, r->rows);
}

static size_t
count_code(const struct rows *rows)
{
	size_t n = 0;

	for (size_t i = 0; i < rows->len; i++)
		n += !report_is_marker(rows->at[i].key);
	return n;
}

static bool
is_main_view(const struct report *r, enum view view)
{
	return r->sums->grouping.level == sums_grouping(r->sums, view)->level;
}

/* Whether a table is neither one lump, nor the line at the top, nor another table over again. */
static bool
adds_something(const struct report *r, enum view view, const struct rows *rows)
{
	const size_t keys = intern_count(sums_keys(r->sums, view));

	if (count_code(rows) < 2 || keys == intern_count(&r->sums->grouping.keys))
		return false;
	if (view == VIEW_OWNERS)
		return r->diff || report_notable_rows(r, rows) > OWNERS_IN_LINE;
	struct rows owners = report_rank(r, VIEW_OWNERS, false);

	free(owners.at);
	return rows->len > owners.len;
}

void
tables_plan_owners(struct report *r, struct section s)
{
	s.render = render_self;
	s.rows = report_rank(r, s.kind->view, false);
	if (is_main_view(r, s.kind->view) || !(r->full || adds_something(r, s.kind->view, &s.rows)))
		s.rows.len = 0;
	report_add(r, s, report_minor_rows(r));
}

void
tables_plan_owner_line(struct report *r, struct section s)
{
	struct rows rows = report_rank(r, VIEW_OWNERS, false);
	size_t n = 0;

	while (n < MIN(rows.len, OWNERS_IN_LINE) &&
	    !count_under_percent(rows.at[n].heaviness, NOTABLE, r->sums->total[0]))
		n++;
	if (n < 2 || is_main_view(r, VIEW_OWNERS))
		n = 0;
	for (size_t i = 0; i < n; i++) {
		buf_add_string(&s.text, i == 0 ? "By owner: " : ", ");
		escape_code(&s.text, rows.at[i].key, cells_name_limit(r), false);
		buf_add_byte(&s.text, ' ');
		cells_share(&s.text, r, rows.at[i].heaviness);
	}
	buf_add_string(&s.text, n > 0 ? ".\n" : "");
	free(rows.at);
	report_add_text(r, s);
}
