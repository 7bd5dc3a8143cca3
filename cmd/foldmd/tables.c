#include "cmd/foldmd/tables.h"

#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/wrappers.h"
#include "common/base/arithmetic.h"
#include "common/report/escape.h"

enum { PACKAGES_IN_LINE = 4 };
/* The percentage that earns a package a place in that line. */
#define NOTABLE count_of(1)

static void
add_header(struct buf *out, const struct report *r, enum view view, const char *extra)
{
	buf_add_string(
	    out, r->diff ? "| Change | % | Before | After |" : "| Self | Self% | Total | Total% |");
	cells_end_header(out, r, view, 4, extra);
}

static void
add_figures(struct buf *out, const struct report *r, const struct weights *w, bool by_total)
{
	const struct count *changed = by_total ? w->total : w->self;

	buf_add_string(out, "| ");
	if (r->diff) {
		cells_change(out, r, changed);
		buf_add_string(out, " | ");
		cells_relative_change(out, r, changed);
		buf_add_string(out, " | ");
		cells_weight(out, r, changed[BEFORE]);
		buf_add_string(out, " | ");
		cells_weight(out, r, changed[AFTER]);
		return;
	}
	for (int total = 0; total <= 1; total++) {
		buf_add_string(out, total ? " | " : "");
		cells_weight(out, r, total ? w->total[0] : w->self[0]);
		buf_add_string(out, " | ");
		cells_share(out, r, total ? w->total[0] : w->self[0]);
	}
}

static void
render_self(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	add_header(out, r, s->kind->view, NULL);
	for (size_t i = 0; i < n; i++) {
		add_figures(out, r, s->rows.at[i].weights, false);
		cells_key(out, r, s->kind->view, s->rows.at[i].key);
		buf_add_string(out, " |\n");
	}
}

void
tables_plan_self(struct report *r, struct section s)
{
	s.render = render_self;
	s.rows = report_rank(r, VIEW_FUNCTIONS, false);
	report_add(r, s, r->rows);
}

static void
add_company(struct buf *out, const struct report *r, const struct company *c)
{
	buf_add_string(out, " | ");
	if (c->size > 0)
		cells_mention(out, r, c->farthest, true);
	if (c->size > 1)
		buf_printf(out, " and %u more", (unsigned)c->size - 1);
}

static void
render_totals(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct company *company = s->data;
	bool any = false;

	for (size_t i = 0; i < n && company != NULL; i++)
		any |= company[s->rows.at[i].id].size > 0;
	add_header(out, r, VIEW_FUNCTIONS, any ? "Also stands for" : NULL);
	for (size_t i = 0; i < n; i++) {
		add_figures(out, r, s->rows.at[i].weights, true);
		cells_key(out, r, VIEW_FUNCTIONS, s->rows.at[i].key);
		if (any)
			add_company(out, r, &company[s->rows.at[i].id]);
		buf_add_string(out, " |\n");
	}
}

void
tables_plan_totals(struct report *r, struct section s)
{
	s.render = render_totals;
	s.rows = report_rank(r, VIEW_FUNCTIONS, true);
	if (!r->full)
		s.data = wrappers_collapse(r->profile, &s.rows);
	report_add(r, s, r->rows);
}

static size_t
count_code(const struct rows *rows)
{
	size_t n = 0;

	for (size_t i = 0; i < rows->len; i++)
		n += !report_is_marker(rows->at[i].key) || TEXT_IS(rows->at[i].key, OWNER_NO_FILE);
	return n;
}

/* Whether a view neither lumps all the code together, nor is as fine as the view before it. */
static bool
adds_something(const struct report *r, enum view view)
{
	const struct profile *p = r->profile;
	size_t sizes[VIEWS];

	for (enum view v = VIEW_FUNCTIONS; v < VIEWS; v++) {
		struct rows rows = rows_of(&p->tallies[v], profile_keys(p, v), false);

		rows_drop_weightless(&rows, true);
		sizes[v] = count_code(&rows);
		free(rows.at);
	}
	if (p->grouping.level == (view == VIEW_FILES ? LEVEL_FILE : LEVEL_PACKAGE))
		return false;
	return r->full ||
	    (sizes[view] > 1 &&
		sizes[view] != sizes[view == VIEW_FILES ? VIEW_PACKAGES : VIEW_FUNCTIONS] &&
		sizes[view] != sizes[VIEW_FUNCTIONS]);
}

static void
render_owners(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	/* Files come right after packages, and it needs saying only once. */
	if (r->profile->owners.any_builtin && (s[-1].render != render_owners || s[-1].wanted == 0))
		buf_add_string(out, "Builtins count with the source that called them.\n\n");
	render_self(out, r, s, n);
}

/* A few packages are in the line at the top. One changed owner, or a file for each, is no news. */
static bool
is_said_already(const struct report *r, const struct section *s)
{
	if (s->kind->view == VIEW_PACKAGES)
		return s->rows.len <= (r->diff ? 1 : PACKAGES_IN_LINE);
	const struct section *previous = &r->sections[r->nsections - 1];

	return r->diff &&
	    (s->rows.len == 1 ||
		(previous->kind->view == VIEW_PACKAGES && previous->rows.len == s->rows.len));
}

void
tables_plan_owners(struct report *r, struct section s)
{
	if (!adds_something(r, s.kind->view))
		return;
	s.render = render_owners;
	s.rows = report_rank(r, s.kind->view, false);
	if (count_code(&s.rows) == 0 || (!r->full && is_said_already(r, &s)))
		s.rows.len = 0;
	report_add(r, s, report_minor_rows(r));
}

void
tables_plan_package_line(struct report *r, struct section s)
{
	struct rows rows = report_rank(r, VIEW_PACKAGES, false);
	size_t n = 0;

	while (n < MIN(rows.len, PACKAGES_IN_LINE) && !count_is_zero(rows.at[n].heaviness) &&
	    !count_under_percent(rows.at[n].heaviness, NOTABLE, r->profile->total[0]))
		n++;
	rows.len = n;
	if (count_code(&rows) < 2 || r->profile->grouping.level == LEVEL_PACKAGE)
		n = 0;
	for (size_t i = 0; i < n; i++) {
		buf_add_string(&s.text, i == 0 ? "By package: " : ", ");
		escape_code(&s.text, rows.at[i].key, cells_name_limit(r), false);
		buf_add_byte(&s.text, ' ');
		cells_share(&s.text, r, rows.at[i].heaviness);
	}
	buf_add_string(&s.text, n > 0 ? ".\n" : "");
	free(rows.at);
	report_add_text(r, s);
}
