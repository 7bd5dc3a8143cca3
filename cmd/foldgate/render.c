#include "cmd/foldgate/render.h"

#include <math.h>
#include <stdio.h>

#include "cmd/foldgate/call_path.h"
#include "common/io/output.h"
#include "common/json/writer.h"
#include "common/report/escape.h"
#include "common/report/table.h"

/* JSON has all. */
enum { FINDINGS_SHOWN = 20, RENAMES_SHOWN = 10, KEY_BYTES_MAX = 200 };

static const char *const verdict_names[] = { "ok", "inconclusive", "regression" };

static void
put_real(struct json_writer *w, const char *key, double value, int digits)
{
	char text[32];

	(void)snprintf(text, sizeof(text), "%.*g", digits, value);
	json_put_raw(w, key, isinf(value) ? "null" : text);
}

static void
put_finding(struct json_writer *w, const struct comparison *c, const struct finding *f)
{
	struct ids path = { 0 };

	json_begin(w, NULL, '{');
	json_put_text(w, "key", f->key);
	json_put_count(w, "before", f->mean[BEFORE]);
	json_put_count(w, "after", f->mean[AFTER]);
	put_real(w, "p", f->p, 6);
	json_put_text(w, "weight", text_of(f->is_self ? "self" : "total"));
	json_begin(w, "path", '[');
	tree_labels(&c->tree, f->node, &path);
	for (size_t i = 0; i < path.len; i++)
		json_put_text(w, NULL, intern_text(&c->names, path.at[i]));
	json_end(w, ']');
	json_end(w, '}');
	free(path.at);
}

void
render_json(const struct ruling *o)
{
	const struct judgement *j = o->judgement;
	const struct comparison *c = &o->runs->comparison;
	struct json_writer w = { 0 };

	json_begin(&w, NULL, '{');
	json_put_text(&w, "verdict", text_of(verdict_names[j->verdict]));
	json_begin(&w, "findings", '[');
	for (size_t i = 0; i < j->findings.len; i++)
		put_finding(&w, c, &j->findings.at[i]);
	json_end(&w, ']');
	json_begin(&w, "renamed", '[');
	for (size_t i = 0; i < c->renames.len; i++) {
		json_begin(&w, NULL, '{');
		json_put_text(&w, "from", intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		json_put_text(&w, "to", intern_text(&c->names, c->renames.at[i].name[AFTER]));
		json_end(&w, '}');
	}
	json_end(&w, ']');
	put_real(&w, "detectable_percent", j->detectable, 4);
	json_end(&w, '}');
}

/* A report for people, in one of two forms. */
struct page {
	const struct ruling *ruling;
	bool markdown;
	struct buf text; /* The paragraph or item that is being written. */
};

/* Writes the text, and empties it. */
static void
end_line(struct page *p)
{
	if (p->markdown) {
		output_write(buf_text(&p->text));
		output_string("\n");
	} else {
		table_write_prose(buf_text(&p->text));
	}
	p->text.len = 0;
}

static void
start_list(const struct page *p, const char *title)
{
	output_string("\n");
	output_string(title);
	output_string(p->markdown ? ":\n\n" : ":\n");
}

static void
add_key(struct page *p, struct text key)
{
	if (p->markdown)
		escape_code(&p->text, key, KEY_BYTES_MAX, false);
	else
		escape_visible(&p->text, key, KEY_BYTES_MAX);
}

/* The last finding is always shown, since it may be the whole. */
static bool
is_shown(const struct judgement *j, size_t i)
{
	return i < FINDINGS_SHOWN || i + 1 == j->findings.len;
}

static void
write_plain_findings(const struct ruling *o)
{
	static const struct table_column columns[] = { { "before", false, 1 },
		{ "after", false, 1 }, { "change", false, 0 }, { "change%", false, 2 },
		{ "p", false, 0 }, { "weight", true, 0 }, { "function", true, 0 } };
	const struct judgement *j = o->judgement;
	struct table table = { .columns = columns, .ncolumns = LENGTH(columns) };

	for (size_t i = 0; i < j->findings.len; i++) {
		if (!is_shown(j, i))
			continue;
		for (size_t cell = 0; cell < CELLS; cell++)
			wording_cell(table_cell(&table), o, &j->findings.at[i], cell);
		buf_add(table_cell(&table), j->findings.at[i].key);
	}
	table_write(&table);
}

static void
write_markdown_findings(struct page *p)
{
	const struct judgement *j = p->ruling->judgement;

	output_string("| Before | After | Change | % | p | Weight | Function |\n");
	output_string("|--:|--:|--:|--:|--:|---|---|\n");
	for (size_t i = 0; i < j->findings.len; i++) {
		if (!is_shown(j, i))
			continue;
		buf_add_string(&p->text, "| ");
		for (size_t cell = 0; cell < CELLS; cell++) {
			wording_cell(&p->text, p->ruling, &j->findings.at[i], cell);
			buf_add_string(&p->text, " | ");
		}
		escape_code(&p->text, j->findings.at[i].key, KEY_BYTES_MAX, true);
		buf_add_string(&p->text, " |");
		end_line(p);
	}
}

static void
write_paths(struct page *p)
{
	const struct judgement *j = p->ruling->judgement;
	const struct comparison *c = &p->ruling->runs->comparison;

	for (size_t i = 0, written = 0; i < j->findings.len; i++) {
		const struct call_path path = call_path_of_node(&c->tree, j->findings.at[i].node);

		if (path.len < 2 || !is_shown(j, i))
			continue;
		if (written++ == 0)
			start_list(p, "Where the growth enters");
		buf_add_string(&p->text, "- ");
		call_path_format(&p->text, &path, &c->names, p->markdown);
		end_line(p);
	}
}

static void
write_renames(struct page *p)
{
	const struct comparison *c = &p->ruling->runs->comparison;

	start_list(p, "Renamed or moved, and compared as one function");
	for (size_t i = 0; i < MIN(c->renames.len, RENAMES_SHOWN); i++) {
		buf_add_string(&p->text, "- ");
		add_key(p, intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		buf_add_string(&p->text, " is now ");
		add_key(p, intern_text(&c->names, c->renames.at[i].name[AFTER]));
		end_line(p);
	}
	if (c->renames.len > RENAMES_SHOWN) {
		buf_printf(&p->text, "- and %zu more", c->renames.len - RENAMES_SHOWN);
		end_line(p);
	}
}

static void
write_notes(struct page *p)
{
	const size_t findings = p->ruling->judgement->findings.len;
	struct buf command = { 0 };

	output_string("\n");
	if (findings > FINDINGS_SHOWN + 1)
		buf_printf(&p->text,
		    "Only the largest of %zu findings are shown; -F json has all. ", findings);
	wording_notes(&p->text, p->ruling);
	end_line(p);
	wording_command(&command, p->ruling);
	if (command.len > 0) {
		/* It is to be copied, so it is neither broken nor cut. */
		buf_add_string(&p->text, "\nFor the full comparison: ");
		if (p->markdown)
			escape_code(&p->text, buf_text(&command), SIZE_MAX, false);
		else
			escape_visible(&p->text, buf_text(&command), SIZE_MAX);
		buf_add_byte(&p->text, '\n');
		output_write(buf_text(&p->text));
	}
	free(command.at);
}

static void
write_page(const struct ruling *o, bool markdown)
{
	struct page p = { o, markdown, { 0 } };
	const bool found = o->judgement->findings.len > 0;

	output_string(markdown ? "## Performance gate: " : "");
	output_string(verdict_names[o->judgement->verdict]);
	output_string(markdown ? "\n\n" : "\n");
	wording_summary(&p.text, o);
	end_line(&p);
	output_string(found ? "\n" : "");
	if (found && markdown)
		write_markdown_findings(&p);
	else if (found)
		write_plain_findings(o);
	write_paths(&p);
	if (o->runs->comparison.renames.len > 0)
		write_renames(&p);
	if (found)
		write_notes(&p);
	free(p.text.at);
}

void
render_table(const struct ruling *o)
{
	write_page(o, false);
}

void
render_markdown(const struct ruling *o)
{
	write_page(o, true);
}
