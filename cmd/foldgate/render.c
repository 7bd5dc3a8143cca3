#include "cmd/foldgate/render.h"

#include <stdio.h>

#include "common/io/output.h"
#include "common/json/writer.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"
#include "common/report/table.h"

enum { KEY_BYTES_MAX = 200, FIGURES = 5 };

static const char *const verdict_names[] = { "ok", "inconclusive", "regression" };

static void
finish(struct buf *out)
{
	output_write(buf_text(out));
	free(out->at);
}

void
render_json(const struct outcome *o)
{
	struct json_writer w = { 0 };

	json_begin(&w, NULL, '{');
	json_put_text(&w, "verdict", text_of(verdict_names[o->judgement->verdict]));
	json_begin(&w, "findings", '[');
	for (size_t i = 0; i < o->judgement->findings.len; i++) {
		const struct finding *f = &o->judgement->findings.at[i];
		char p[32];

		(void)snprintf(p, sizeof(p), "%.6g", f->p);
		json_begin(&w, NULL, '{');
		json_put_text(&w, "key", f->key);
		json_put_count(&w, "before", f->mean[BEFORE]);
		json_put_count(&w, "after", f->mean[AFTER]);
		json_put_raw(&w, "p", p);
		json_end(&w, '}');
	}
	json_end(&w, ']');
	json_end(&w, '}');
}

/* A mean's nine decimal places would only be noise. */
static void
round_means(struct count *rounded, const struct count *means)
{
	for (size_t i = 0; i < COLUMNS; i++) {
		const uint32_t step = means[i].whole >= 100 ? COUNT_ONE
		    : means[i].whole > 0                    ? COUNT_ONE / 100
							    : 1;

		rounded[i] = count_plus(means[i], (struct count){ 0, step / 2 });
		rounded[i].nanos -= rounded[i].nanos % step;
	}
}

static void
add_figure(struct buf *out, const struct outcome *o, const struct finding *f, size_t column)
{
	struct count means[COLUMNS];

	round_means(means, f->mean);
	if (column < COLUMNS)
		number_weight(out, means[column], o->unit);
	else if (column == COLUMNS)
		number_change(out, means, o->unit);
	else if (column == COLUMNS + 1)
		number_relative_change(out, f->mean);
	else if (o->criteria->exact)
		buf_add_string(out, "exact");
	else
		buf_printf(out, "%.2g", f->p);
}

static void
add_summary(struct buf *out, const struct outcome *o)
{
	static const char *const meanings[] = { "Nothing grew",
		"The runs are too noisy to confirm a growth", "Something grew" };
	const struct runs *r = o->runs;
	const struct finding whole = { .mean = { runs_mean(r, r->functions, BEFORE),
					   runs_mean(r, r->functions, AFTER) } };
	const enum verdict verdict = o->judgement->verdict;

	buf_printf(out, "%s %s ", meanings[verdict], verdict == VERDICT_INCONCLUSIVE ? "of" : "by");
	count_append(out, o->criteria->threshold);
	buf_add_string(out, "% of the base total or more");
	if (verdict != VERDICT_INCONCLUSIVE && !o->criteria->exact)
		buf_add_string(out, ", beyond the spread between runs");
	buf_printf(out, ". Over %zu base and %zu new runs, the mean total went from ", r->n[BEFORE],
	    r->n[AFTER]);
	add_figure(out, o, &whole, BEFORE);
	buf_add_string(out, " to ");
	add_figure(out, o, &whole, AFTER);
	buf_add_string(out, " (");
	add_figure(out, o, &whole, COLUMNS + 1);
	buf_add_string(out, ").");
}

static void
add_notes(struct buf *out, const struct outcome *o)
{
	const struct judgement *j = o->judgement;

	if (j->findings.len > FINDINGS_SHOWN + 1)
		buf_printf(out, "Only the largest of %zu findings are shown; -F json has all. ",
		    j->findings.len);
	buf_add_string(out, "A function's figures are its mean self weight.");
	if (!o->criteria->exact) {
		buf_add_string(out,
		    " p is the chance that noise alone makes anything grow so clearly; at most ");
		count_append(out, o->criteria->alpha);
		buf_add_string(out, " confirms it.");
	}
	if (j->verdict != VERDICT_INCONCLUSIVE)
		return;
	if (j->runs_needed > 0)
		buf_printf(out, " What would help: about %zu runs a side,", j->runs_needed);
	else
		buf_add_string(out, " What would help: many more runs,");
	buf_add_string(out, " longer runs, or a quieter machine.");
}

/* The last finding is always shown, since it may be the whole. */
static bool
is_shown(const struct judgement *j, size_t i)
{
	return i < FINDINGS_SHOWN || i + 1 == j->findings.len;
}

static void
write_trail(const struct outcome *o, const struct finding *f)
{
	struct buf text = { 0 };

	buf_add_string(&text, "- ");
	call_path_format(&text, &f->trail, &o->runs->pairing.spellings, false);
	table_write_prose(buf_text(&text));
	free(text.at);
}

void
render_table(const struct outcome *o)
{
	static const struct table_column columns[] = { { "before", false, 1 },
		{ "after", false, 1 }, { "change", false, 0 }, { "change%", false, 2 },
		{ "p", false, 0 }, { "function", true, 0 } };
	const struct judgement *j = o->judgement;
	struct table g = { .columns = columns, .ncolumns = LENGTH(columns) };
	struct buf text = { 0 };
	bool any_trail = false;

	buf_printf(&text, "%s\n", verdict_names[j->verdict]);
	output_write(buf_text(&text));
	text.len = 0;
	add_summary(&text, o);
	table_write_prose(buf_text(&text));
	for (size_t i = 0; i < j->findings.len; i++) {
		if (!is_shown(j, i))
			continue;
		for (size_t column = 0; column < FIGURES; column++)
			add_figure(table_cell(&g), o, &j->findings.at[i], column);
		buf_add(table_cell(&g), j->findings.at[i].key);
	}
	if (j->findings.len > 0) {
		output_string("\n");
		table_write(&g);
		for (size_t i = 0; i < j->findings.len; i++) {
			if (j->findings.at[i].trail.len < 2)
				continue;
			output_string(any_trail ? "" : "\nCall paths:\n");
			write_trail(o, &j->findings.at[i]);
			any_trail = true;
		}
		text.len = 0;
		add_notes(&text, o);
		output_string("\n");
		table_write_prose(buf_text(&text));
	}
	free(text.at);
}

static void
add_markdown_findings(struct buf *out, const struct outcome *o)
{
	const struct judgement *j = o->judgement;
	bool any_trail = false;

	buf_add_string(
	    out, "\n| Before | After | Change | % | p | Function |\n|--:|--:|--:|--:|--:|---|\n");
	for (size_t i = 0; i < j->findings.len; i++) {
		if (!is_shown(j, i))
			continue;
		for (size_t column = 0; column < FIGURES; column++) {
			buf_add_string(out, column > 0 ? " | " : "| ");
			add_figure(out, o, &j->findings.at[i], column);
		}
		buf_add_string(out, " | ");
		escape_code(out, j->findings.at[i].key, KEY_BYTES_MAX, true);
		buf_add_string(out, " |\n");
	}
	for (size_t i = 0; i < j->findings.len; i++) {
		if (j->findings.at[i].trail.len < 2)
			continue;
		buf_add_string(out, any_trail ? "- " : "\nCall paths:\n\n- ");
		call_path_format(out, &j->findings.at[i].trail, &o->runs->pairing.spellings, true);
		buf_add_byte(out, '\n');
		any_trail = true;
	}
	buf_add_byte(out, '\n');
	add_notes(out, o);
	buf_add_byte(out, '\n');
}

void
render_markdown(const struct outcome *o)
{
	struct buf out = { 0 };

	buf_printf(&out, "## Performance gate: %s\n\n", verdict_names[o->judgement->verdict]);
	add_summary(&out, o);
	buf_add_byte(&out, '\n');
	if (o->judgement->findings.len > 0)
		add_markdown_findings(&out, o);
	finish(&out);
}
