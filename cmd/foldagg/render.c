#include "cmd/foldagg/render.h"

#include "common/codec/json_writer.h"
#include "common/folded/writer.h"
#include "common/frame/shown_names.h"
#include "common/report/numbers.h"
#include "common/report/table.h"

enum { BAR_WIDTH = 10, NAME_BYTES_MAX = 60 };

static const struct count *
counts_of(const struct listing *l, const struct row *row)
{
	return l->by_total ? row->weights->total : row->weights->self;
}

void
render_folded(const struct listing *l)
{
	for (size_t i = 0; i < l->shown; i++)
		writer_line(l->rows.at[i].key, counts_of(l, &l->rows.at[i]), l->columns);
}

static void
put_counts(struct json_writer *w, const char *key, const struct count *counts, size_t columns)
{
	if (columns == 1) {
		json_put_count(w, key, counts[0]);
		return;
	}
	json_begin(w, key, '[');
	for (size_t i = 0; i < columns; i++)
		json_put_count(w, NULL, counts[i]);
	json_end(w, ']');
}

void
render_json(const struct listing *l)
{
	struct json_writer w = { 0 };

	json_begin(&w, NULL, '{');
	put_counts(&w, "total", l->total, l->columns);
	json_begin(&w, "rows", '[');
	for (size_t i = 0; i < l->shown; i++) {
		const struct row *row = &l->rows.at[i];

		json_begin(&w, NULL, '{');
		json_put_text(&w, "key", row->key);
		put_counts(&w, "self", row->weights->self, l->columns);
		put_counts(&w, "total", row->weights->total, l->columns);
		json_end(&w, '}');
	}
	json_end(&w, ']');
	json_end(&w, '}');
}

static void
write_caption(const struct listing *l)
{
	struct buf out = { 0 };

	buf_add_string(&out, "Total ");
	number_weight(&out, l->total[BEFORE], l->unit);
	if (l->columns == 2) {
		buf_add_string(&out, " before, ");
		number_weight(&out, l->total[AFTER], l->unit);
		buf_add_string(&out, " after (");
		number_relative_change(&out, l->total);
		buf_add_byte(&out, ')');
	} else if (l->unit == UNIT_SAMPLES) {
		buf_add_string(&out, " samples");
	}
	buf_printf(&out, "; showing %zu of %zu, by %s%s weight", l->shown, l->rows.len,
	    l->columns == 2 ? "change in " : "",
	    l->edges          ? "edge"
		: l->by_total ? "total"
			      : "self");
	table_write_prose(buf_text(&out));
	free(out.at);
}

/* The first row's bar is full. */
static void
add_bar(struct table *g, const struct listing *l, const struct row *row)
{
	const double most = count_real(l->rows.at[0].heaviness);
	const struct count *counts = counts_of(l, row);
	const char *mark = l->columns == 1                     ? "#"
	    : count_compare(counts[AFTER], counts[BEFORE]) > 0 ? "+"
							       : "-";

	buf_repeat(table_cell(g), *mark,
	    most > 0 ? (size_t)(count_real(row->heaviness) * BAR_WIDTH / most + 0.5) : 0);
}

static void
add_figures(struct table *g, const struct listing *l, const struct row *row)
{
	const struct count *counts = counts_of(l, row);

	if (l->columns == 2) {
		number_weight(table_cell(g), counts[BEFORE], l->unit);
		number_weight(table_cell(g), counts[AFTER], l->unit);
		number_change(table_cell(g), counts, l->unit);
		number_relative_change(table_cell(g), counts);
		return;
	}
	if (!l->edges) {
		number_weight(table_cell(g), row->weights->self[0], l->unit);
		number_share(table_cell(g), row->weights->self[0], l->total[0]);
	}
	number_weight(table_cell(g), row->weights->total[0], l->unit);
	number_share(table_cell(g), row->weights->total[0], l->total[0]);
}

void
render_table(const struct listing *l)
{
	const struct table_column bar = { "", true, 3 }, key = { l->subject, true, 0 };
	const unsigned self = l->by_total ? 2 : 0, total = l->by_total ? 0 : 2;
	const struct table_column diff[] = { { "before", false, 1 }, { "after", false, 1 },
		{ "change", false, 0 }, { "change%", false, 2 }, bar, key };
	const struct table_column edges[] = { { "weight", false, 0 }, { "share", false, 1 }, bar,
		key };
	const struct table_column plain[] = { { "self", false, self },
		{ "self%", false, MAX(self, 1) }, { "total", false, total },
		{ "total%", false, MAX(total, 1) }, bar, key };
	struct table g = { .columns = plain, .ncolumns = LENGTH(plain) };

	if (l->columns == 2)
		g = (struct table){ .columns = diff, .ncolumns = LENGTH(diff) };
	else if (l->edges)
		g = (struct table){ .columns = edges, .ncolumns = LENGTH(edges) };
	/* Names are told apart from those off the table too, so that each can be pasted. */
	struct intern shown = shown_names(l->keys, NAME_BYTES_MAX);

	for (uint32_t i = 0; i < l->shown; i++) {
		add_figures(&g, l, &l->rows.at[i]);
		add_bar(&g, l, &l->rows.at[i]);
		buf_add(
		    table_cell(&g), intern_text(l->has_names ? &shown : l->keys, l->rows.at[i].id));
		shown_warn_if_mangled(l->rows.at[i].key);
	}
	intern_free(&shown);
	write_caption(l);
	table_write(&g);
}
