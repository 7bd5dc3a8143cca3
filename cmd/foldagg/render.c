#include "cmd/foldagg/render.h"

#include "common/io/output.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"
#include "common/report/table.h"

enum { BAR_WIDTH = 10 };

static const struct count *
counts_of(const struct listing *l, const struct row *row)
{
	return l->by_total ? row->weights->total : row->weights->self;
}

void
render_folded(const struct listing *l)
{
	for (size_t i = 0; i < l->shown; i++)
		output_folded(l->rows.at[i].key, counts_of(l, &l->rows.at[i]), l->columns);
}

static void
add_json_counts(struct buf *out, const struct count *counts, size_t columns)
{
	for (size_t i = 0; i < columns; i++) {
		buf_add_string(out, columns == 1 ? "" : i == 0 ? "[" : ",");
		count_append(out, counts[i]);
	}
	buf_add_string(out, columns == 1 ? "" : "]");
}

void
render_json(const struct listing *l)
{
	struct buf out = { 0 };

	buf_add_string(&out, "{\"total\":");
	add_json_counts(&out, l->total, l->columns);
	buf_add_string(&out, ",\"rows\":[");
	for (size_t i = 0; i < l->shown; i++) {
		const struct row *row = &l->rows.at[i];

		buf_add_string(&out, i > 0 ? ",{\"key\":" : "{\"key\":");
		escape_json(&out, row->key);
		buf_add_string(&out, ",\"self\":");
		add_json_counts(&out, row->weights->self, l->columns);
		buf_add_string(&out, ",\"total\":");
		add_json_counts(&out, row->weights->total, l->columns);
		buf_add_byte(&out, '}');
		output_write(buf_text(&out));
		out.len = 0;
	}
	buf_add_string(&out, "]}\n");
	output_write(buf_text(&out));
	free(out.at);
}

static void
write_caption(const struct listing *l)
{
	struct buf out = { 0 };

	buf_add_string(&out, "Total ");
	figure_weight(&out, l->total[BEFORE], l->unit);
	if (l->columns == 2) {
		buf_add_string(&out, " before, ");
		figure_weight(&out, l->total[AFTER], l->unit);
		buf_add_string(&out, " after (");
		figure_relative_change(&out, l->total);
		buf_add_byte(&out, ')');
	} else if (l->unit == UNIT_SAMPLES) {
		buf_add_string(&out, " samples");
	}
	buf_printf(&out, "; showing %zu of %zu, by %s%s weight", l->shown, l->rows.len,
	    l->columns == 2 ? "change in " : "",
	    l->edges          ? "edge"
		: l->by_total ? "total"
			      : "self");
	grid_write_prose(buf_text(&out));
	free(out.at);
}

/* The first row's bar is full. */
static void
add_bar(struct grid *g, const struct listing *l, const struct row *row)
{
	const long double most = count_real(l->rows.at[0].heaviness);
	const struct count *counts = counts_of(l, row);
	const char *mark = l->columns == 1                     ? "#"
	    : count_compare(counts[AFTER], counts[BEFORE]) > 0 ? "+"
							       : "-";

	buf_repeat(grid_cell(g), *mark,
	    most > 0 ? (size_t)(count_real(row->heaviness) * BAR_WIDTH / most + 0.5L) : 0);
}

static void
add_figures(struct grid *g, const struct listing *l, const struct row *row)
{
	const struct count *counts = counts_of(l, row);

	if (l->columns == 2) {
		figure_weight(grid_cell(g), counts[BEFORE], l->unit);
		figure_weight(grid_cell(g), counts[AFTER], l->unit);
		figure_change(grid_cell(g), counts, l->unit);
		figure_relative_change(grid_cell(g), counts);
		return;
	}
	if (!l->edges) {
		figure_weight(grid_cell(g), row->weights->self[0], l->unit);
		figure_share(grid_cell(g), row->weights->self[0], l->total[0]);
	}
	figure_weight(grid_cell(g), row->weights->total[0], l->unit);
	figure_share(grid_cell(g), row->weights->total[0], l->total[0]);
}

void
render_table(const struct listing *l)
{
	const struct grid_column bar = { "", true, 3 }, key = { l->subject, true, 0 };
	const unsigned self = l->by_total ? 2 : 0, total = l->by_total ? 0 : 2;
	const struct grid_column diff[] = { { "before", false, 1 }, { "after", false, 1 },
		{ "change", false, 0 }, { "change%", false, 2 }, bar, key };
	const struct grid_column edges[] = { { "weight", false, 0 }, { "share", false, 1 }, bar,
		key };
	const struct grid_column plain[] = { { "self", false, self },
		{ "self%", false, MAX(self, 1) }, { "total", false, total },
		{ "total%", false, MAX(total, 1) }, bar, key };
	struct grid g = { .columns = plain, .ncolumns = LENGTH(plain) };

	if (l->columns == 2)
		g = (struct grid){ .columns = diff, .ncolumns = LENGTH(diff) };
	else if (l->edges)
		g = (struct grid){ .columns = edges, .ncolumns = LENGTH(edges) };
	for (size_t i = 0; i < l->shown; i++) {
		add_figures(&g, l, &l->rows.at[i]);
		add_bar(&g, l, &l->rows.at[i]);
		buf_add(grid_cell(&g), l->rows.at[i].key);
	}
	write_caption(l);
	grid_write(&g);
}
