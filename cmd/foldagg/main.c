/* foldagg: sums a profile by function, file, package or bucket. */
#include "cmd/foldagg/render.h"
#include "common/cli/header_options.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"
#include "common/pair/comparison.h"
#include "common/report/summary.h"

enum { TABLE_ROWS = 20 };
enum { KEY_LEAF = GROUPING_KEY_END, KEY_CALLERS, KEY_CALLEES };
enum format { FORMAT_FOLDED, FORMAT_TABLE, FORMAT_JSON };

static const char *const format_names[] = { "folded", "table", "json", NULL };

static const struct tool_option own_options[] = {
	{ 't', "total", NULL, "count inclusive weight, not self weight", NULL },
	{ 'n', "top", "N", "only the N heaviest, heaviest first (0: all)", NULL },
	{ 'F', "format", "FORMAT", "what to write (default folded)", format_names },
	{ KEY_LEAF, "leaf", "RE", "keep only stacks whose leaf matches", NULL },
	{ KEY_CALLERS, "callers", "RE", "list the keys directly above matching ones", NULL },
	{ KEY_CALLEES, "callees", "RE", "list the keys directly below matching ones", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldagg",
	.operands = "[FILE]...",
	.summary = "Sum folded stacks by function (the default), name, file, package or bucket.",
	.example = "cpuprof2folded app.cpuprofile | foldagg -F table -u us",
	.options = own_options,
	.family_options = grouping_options,
	.groups = { &level_option, &unit_option, &diff_options, &no_diff_option, &base_option,
	    &header_option, &strict_option },
};

struct request {
	enum format format;
	bool by_total, ranked;
	size_t top;
};

static struct rows
edge_rows(const struct model *m)
{
	struct rows rows = { 0 };

	for (uint32_t i = 0; i < m->edges.len; i++) {
		const uint32_t key = MIN(m->edges.at[i].first, m->edges.at[i].second);
		const struct weights *w = &m->edge_tally.at[i];

		VEC_PUSH(rows, (struct row){ model_key(m, key), w, heaviness(w->total), key });
	}
	return rows;
}

static void
drop_weightless(struct rows *rows)
{
	size_t n = 0;

	for (size_t i = 0; i < rows->len; i++)
		if (has_weight(rows->at[i].weights->self))
			rows->at[n++] = rows->at[i];
	rows->len = n;
}

static void
write_listing(const struct model *m, const struct options *o, const struct request *r)
{
	static void (*const renderers[])(
	    const struct listing *) = { render_folded, render_table, render_json };
	const bool edges = m->depth == MODEL_EDGES;
	struct listing l = {
		.rows = edges
		    ? edge_rows(m)
		    : rows_of(&m->views[0].tally, &m->views[0].grouping.keys, r->by_total),
		.total = { m->total[BEFORE], m->total[AFTER] },
		.columns = o->read.columns,
		.by_total = r->by_total || edges,
		.subject = !edges        ? level_names[o->level]
		    : m->callees.len > 0 ? "caller"
					 : "callee",
		.edges = edges,
		.unit = o->read.header.unit,
	};

	if (m->depth == MODEL_SELF)
		drop_weightless(&l.rows);
	if (r->ranked || r->format != FORMAT_FOLDED)
		rows_rank(&l.rows);
	else
		rows_sort_by_key(&l.rows);
	const size_t top = !r->ranked && r->format == FORMAT_TABLE ? TABLE_ROWS : r->top;
	l.shown = top > 0 ? MIN(top, l.rows.len) : l.rows.len;
	options_write_header(o, l.columns);
	renderers[r->format](&l);
	free(l.rows.at);
}

static void
read_options(struct options *o, struct model *m, struct request *r)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		r->ranked |= key == 'n';
		if (key == 't')
			r->by_total = true;
		else if (key == 'n')
			r->top = (size_t)options_number(o, 0, UINT32_MAX);
		else if (key == 'F')
			r->format = (enum format)o->choice;
		else if (key == KEY_LEAF)
			patterns_add(&m->leaves, "--leaf", o->value);
		else if (key == KEY_CALLERS)
			patterns_add(&m->callees, "--callers", o->value);
		else if (key == KEY_CALLEES)
			patterns_add(&m->callers, "--callees", o->value);
		else
			grouping_option(&m->views[0].grouping, o, key);
	}
	if (m->callers.len > 0 && m->callees.len > 0)
		options_misuse(o, "give only one of --callers and --callees");
	if (o->header == HEADER_ALWAYS && r->format != FORMAT_FOLDED)
		options_misuse(o, "-H goes only with folded output");
}

int
main(int argc, char **argv)
{
	struct options o;
	struct comparison c = { 0 };
	struct model m = { .nviews = 1 };
	struct request r = { 0 };

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	read_options(&o, &m, &r);
	m.views[0].grouping.level = o.level;
	if (m.callers.len > 0 || m.callees.len > 0)
		m.depth = MODEL_EDGES;
	else if (r.by_total || r.format != FORMAT_FOLDED)
		m.depth = MODEL_TOTALS;
	options_start(&o);
	comparison_each(&c, &o, model_add, &m);
	model_finish(&m, o.read.columns);
	write_listing(&m, &o, &r);
	model_free(&m);
	comparison_free(&c);
	options_finish(&o);
	return STATUS_OK;
}
