#include "cmd/foldmd/tables.h"

#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/base/arithmetic.h"
#include "common/report/escape.h"

enum { OWNERS_IN_LINE = 5 };
/* The percentage that earns an owner a place in that line. */
#define NOTABLE count_of(1)
/* This part of the total, or of its change, earns a function a row by total. */
enum { LARGE_DIVISOR = 10 };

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

/* Totals get columns only if one differs from its self weight; locations, if there are any. */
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
	s.rows = report_hottest(r);
	report_add(r, s, r->rows);
}

/* Returns, by key, the weight or change that comes from the caller with most. */
static struct count *
find_main_calls(const struct sums *p)
{
	struct count *most = mem_zeroed(intern_count(&p->grouping.keys), sizeof(*most));

	for (size_t i = 0; i < p->calls.len; i++)
		most[p->calls.at[i].second] =
		    count_max(most[p->calls.at[i].second], heaviness(p->call_tally.at[i].total));
	return most;
}

/* A large total that comes from many callers is news, since the tree has it only in pieces. */
static struct rows
find_scattered(const struct report *r)
{
	const struct tally *functions = &r->sums->tallies[VIEW_FUNCTIONS];
	const size_t listed = MIN(report_notable_rows(r, &r->hottest), r->rows);
	const struct count large = count_divide(heaviness(r->sums->total), LARGE_DIVISOR);
	struct count *main_call = find_main_calls(r->sums);
	struct rows rows = { 0 };

	for (uint32_t key = 0; key < functions->len; key++) {
		const struct count weight = heaviness(functions->at[key].total);
		const struct row row = { sums_key(r->sums, key), &functions->at[key], weight, key };
		bool is_news = (!r->diff || r->changes.of_key[key].total != 0) &&
		    count_compare(weight, large) >= 0 &&
		    count_under_percent(main_call[key], count_of(60), weight) &&
		    !outline_shows(r, &row, 60);

		for (size_t i = 0; i < listed && is_news; i++)
			is_news = r->hottest.at[i].id != key;
		if (is_news)
			VEC_PUSH(rows, row);
	}
	free(main_call);
	rows_rank(&rows);
	return rows;
}

void
tables_plan_totals(struct report *r, struct section s)
{
	s.render = render_totals;
	s.rows = r->full ? report_rank(r, VIEW_FUNCTIONS, true) : find_scattered(r);
	report_add(r, s, r->full ? r->rows : report_minor_rows(r));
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
