#include "cmd/foldgate/render.h"

#include <math.h>
#include <stdio.h>

#include "cmd/foldgate/call_path.h"
#include "common/codec/json_writer.h"
#include "common/frame/shown_names.h"
#include "common/io/output.h"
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
put_finding(struct json_writer *w, const struct ruling *o, const struct finding *f)
{
	struct ids path = { 0 };

	json_begin(w, NULL, '{');
	json_put_text(w, "key", f->key);
	json_put_count(w, "before", f->mean[BEFORE]);
	json_put_count(w, "after", f->mean[AFTER]);
	put_real(w, "p", f->result.p, 6);
	json_put_text(w, "weight", text_of(f->is_self ? "self" : "total"));
	json_begin(w, "path", '[');
	tree_labels(&o->comparison->profile->tree, f->node, &path);
	for (size_t i = 0; i < path.len; i++)
		json_put_text(w, NULL, intern_text(o->keys, path.at[i]));
	json_end(w, ']');
	json_end(w, '}');
	free(path.at);
}

void
render_json(const struct ruling *o)
{
	const struct comparison *c = o->comparison;
	struct json_writer w = { 0 };

	json_begin(&w, NULL, '{');
	json_put_text(&w, "verdict", text_of(verdict_names[o->verdict]));
	json_begin(&w, "findings", '[');
	for (size_t i = 0; i < o->findings.len; i++)
		put_finding(&w, o, &o->findings.at[i]);
	json_end(&w, ']');
	json_begin(&w, "renamed", '[');
	for (size_t i = 0; i < c->renames.len; i++) {
		json_begin(&w, NULL, '{');
		json_put_text(&w, "from", intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		json_put_text(&w, "to", intern_text(&c->names, c->renames.at[i].name[AFTER]));
		json_end(&w, '}');
	}
	json_end(&w, ']');
	put_real(&w, "detectable_percent", o->changes.detectable, 4);
	json_end(&w, '}');
}

/* A report for people, in one of two forms. */
struct page {
	const struct ruling *ruling;
	bool markdown;
	struct intern shown; /* The keys, with short names. */
	struct buf text;     /* The paragraph or item that is being written. */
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
add_key(struct buf *out, const struct page *p, struct text key)
{
	if (p->markdown)
		escape_code(out, key, KEY_BYTES_MAX, false);
	else
		escape_visible(out, key, KEY_BYTES_MAX);
}

static struct text
shown_key(const struct page *p, uint32_t key)
{
	if (key == NONE)
		return TEXT(CHANGES_WHOLE);
	return intern_text(
	    level_merges(p->ruling->options->level) ? p->ruling->keys : &p->shown, key);
}

/* The last finding is always shown, since it may be the whole. */
static bool
is_shown(const struct findings *all, const struct finding *f)
{
	return f < all->at + FINDINGS_SHOWN || f + 1 == all->at + all->len;
}

static void
write_plain_findings(const struct page *p, const struct findings *all)
{
	static const struct table_column columns[] = { { "before", false, 1 },
		{ "after", false, 1 }, { "change", false, 0 }, { "change%", false, 2 },
		{ "p", false, 0 }, { "weight", true, 0 }, { "function", true, 0 } };
	struct table table = { .columns = columns, .ncolumns = LENGTH(columns) };

	for (const struct finding *f = all->at; f < all->at + all->len; f++) {
		if (!is_shown(all, f))
			continue;
		for (size_t cell = 0; cell < CELLS; cell++)
			wording_cell(table_cell(&table), p->ruling, f, cell);
		buf_add(table_cell(&table), shown_key(p, f->label));
	}
	table_write(&table);
}

static void
write_markdown_findings(struct page *p, const struct findings *all)
{
	output_string("| Before | After | Change | % | p | Weight | Function |\n");
	output_string("|--:|--:|--:|--:|--:|---|---|\n");
	for (const struct finding *f = all->at; f < all->at + all->len; f++) {
		if (!is_shown(all, f))
			continue;
		buf_add_string(&p->text, "| ");
		for (size_t cell = 0; cell < CELLS; cell++) {
			wording_cell(&p->text, p->ruling, f, cell);
			buf_add_string(&p->text, " | ");
		}
		escape_code(&p->text, shown_key(p, f->label), KEY_BYTES_MAX, true);
		buf_add_string(&p->text, " |");
		end_line(p);
	}
}

static void
write_findings(struct page *p, const struct findings *all)
{
	size_t paths = 0;

	output_string("\n");
	if (p->markdown)
		write_markdown_findings(p, all);
	else
		write_plain_findings(p, all);
	if (all->len > FINDINGS_SHOWN + 1) {
		buf_printf(&p->text, "Only the largest of %zu findings are shown; -F json has all.",
		    all->len);
		output_string("\n");
		end_line(p);
	}
	for (const struct finding *f = all->at; f < all->at + all->len; f++) {
		if (f->node == NONE ||
		    tree_parent(&p->ruling->comparison->profile->tree, f->node) == NONE ||
		    !is_shown(all, f))
			continue;
		if (paths++ == 0)
			start_list(p, "Where the growth enters");
		buf_add_string(&p->text, "- ");
		call_path_add(&p->text, &p->ruling->comparison->profile->tree, f->node, &p->shown,
		    p->markdown);
		end_line(p);
	}
}

static void
mention(struct buf *out, const void *page, uint32_t key)
{
	add_key(out, page, shown_key(page, key));
}

static void
write_renames(struct page *p)
{
	const struct comparison *c = p->ruling->comparison;

	start_list(p, "Renamed or moved, and compared as one function");
	for (size_t i = 0; i < MIN(c->renames.len, RENAMES_SHOWN); i++) {
		buf_add_string(&p->text, "- ");
		add_key(&p->text, p, intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		buf_add_string(&p->text, " is now ");
		add_key(&p->text, p, intern_text(&c->names, c->renames.at[i].name[AFTER]));
		end_line(p);
	}
	if (c->renames.len > RENAMES_SHOWN) {
		buf_printf(&p->text, "- and %zu more", c->renames.len - RENAMES_SHOWN);
		end_line(p);
	}
}

/* The command is to be copied, so it is neither broken nor cut, nor given if it needs escapes. */
static void
write_command(struct page *p)
{
	struct buf command = { 0 };

	wording_command(&command, p->ruling);
	escape_visible(&p->text, buf_text(&command), SIZE_MAX);
	if (command.len > 0 && text_equal(buf_text(&p->text), buf_text(&command))) {
		if (p->markdown) {
			p->text.len = 0;
			escape_code(&p->text, buf_text(&command), SIZE_MAX, false);
		}
		output_string("\nFor the full comparison: ");
		output_write(buf_text(&p->text));
		output_string("\n");
	}
	free(command.at);
}

static void
write_page(const struct ruling *o, bool markdown)
{
	struct page p = { o, markdown, shown_names(o->keys, KEY_BYTES_MAX), { 0 } };

	output_string(markdown ? "## Performance gate: " : "");
	output_string(verdict_names[o->verdict]);
	output_string(markdown ? "\n\n" : "\n");
	if (o->verdict == VERDICT_REGRESSION || !o->changes.fixed_length) {
		wording_summary(&p.text, o);
		end_line(&p);
	}
	if (o->changes.fixed_length) {
		changes_add_fixed_length(&p.text, &o->changes, mention, &p);
		end_line(&p);
	}
	wording_totals(&p.text, o);
	end_line(&p);
	wording_advice(&p.text, o);
	if (p.text.len > 0)
		end_line(&p);
	if (o->findings.len > 0)
		write_findings(&p, &o->findings);
	if (o->comparison->renames.len > 0)
		write_renames(&p);
	if (o->findings.len > 0)
		write_command(&p);
	intern_free(&p.shown);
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
