#include "cmd/foldgate/page.h"

#include <inttypes.h>

#include "common/cli/app_option.h"
#include "common/cli/compare_options.h"
#include "common/cli/converter_option.h"
#include "common/cli/shell_word.h"
#include "common/frame/frame.h"
#include "common/frame/path.h"
#include "common/frame/shown_names.h"
#include "common/io/output.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"
#include "common/report/table.h"
#include "common/report/verdict.h"

/* JSON has all. */
enum { FINDINGS_SHOWN = 20, RENAMES_SHOWN = 10, FRAMES_SHOWN = 4 };
enum { KEY_BYTES_MAX = 200, NAME_BYTES_MAX = 60 };
/* The columns that come before a finding's function. The first two are BEFORE and AFTER. */
enum { CELL_CHANGE = COLUMNS, CELL_PERCENT, CELL_P, CELL_WEIGHT, CELLS };

struct page {
	const struct changes *changes;
	const struct intern *keys;
	const struct options *options;
	bool markdown;
	struct intern shown; /* The keys, with short names. */
	struct buf text;     /* The paragraph or item that is being written. */
};

/* Writes the text, and empties it. */
static void
end_line(struct page *p)
{
	if (p->text.len == 0)
		return;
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
add_key(struct buf *out, const struct page *p, struct text key, size_t max_bytes)
{
	if (p->markdown)
		escape_code(out, key, max_bytes, false);
	else
		escape_visible(out, key, max_bytes);
}

static struct text
shown_key(const struct page *p, uint32_t key)
{
	if (key == NONE)
		return TEXT(CHANGES_WHOLE);
	return intern_text(level_merges(p->options->level) ? p->keys : &p->shown, key);
}

/* The last finding is always shown, since it may be the whole. */
static bool
is_shown(const struct findings *all, const struct finding *f)
{
	return f < all->at + FINDINGS_SHOWN || f + 1 == all->at + all->len;
}

static void
add_cell(struct buf *out, const struct page *p, const struct finding *f, size_t cell)
{
	if (cell < COLUMNS)
		number_weight(out, f->mean[cell], p->options->read.header.unit);
	else if (cell == CELL_CHANGE)
		number_change(out, f->mean, p->options->read.header.unit);
	else if (cell == CELL_PERCENT)
		number_relative_change(out, f->mean);
	else if (cell == CELL_WEIGHT)
		buf_add_string(out, quantity_names[f->quantity]);
	else if (p->changes->criteria.exact)
		buf_add_string(out, "exact");
	else
		buf_printf(out, "%s%.2g", f->is_confirmed ? "" : "not confirmed, ", f->result.p);
}

static void
write_plain_findings(const struct page *p, const struct findings *all)
{
	static const struct table_column columns[] = { { "before", false, 1 },
		{ "after", false, 1 }, { "change", false, 0 }, { "change%", false, 2 },
		{ "p", false, 0 }, { "weight", true, 0 }, { "function", true, 0 } };
	struct table table = { .columns = columns, .ncolumns = LENGTH(columns) };

	for (const struct finding *f = all->at; f < VEC_END(*all); f++) {
		if (!is_shown(all, f))
			continue;
		for (size_t cell = 0; cell < CELLS; cell++)
			add_cell(table_cell(&table), p, f, cell);
		buf_add(table_cell(&table), shown_key(p, f->label));
	}
	table_write(&table);
}

static void
write_markdown_findings(struct page *p, const struct findings *all)
{
	output_string("| Before | After | Change | % | p | Weight | Function |\n");
	output_string("|--:|--:|--:|--:|--:|---|---|\n");
	for (const struct finding *f = all->at; f < VEC_END(*all); f++) {
		if (!is_shown(all, f))
			continue;
		buf_add_string(&p->text, "| ");
		for (size_t cell = 0; cell < CELLS; cell++) {
			add_cell(&p->text, p, f, cell);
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
}

/* A name that says nothing gets its file's name and line. */
static void
add_step(struct page *p, uint32_t key)
{
	const struct frame f = frame_parse(intern_text(&p->shown, key));
	struct buf name = { 0 };

	buf_add(&name, f.name);
	if (frame_has_location(&f) && TEXT_IS(f.name, FRAME_ANONYMOUS)) {
		buf_add_byte(&name, ' ');
		buf_add(&name, text_starts(f.path, TEXT("node:")) ? f.path : path_base(f.path));
		if (f.line != NO_POSITION)
			buf_printf(&name, ":%" PRId64, f.line);
	}
	add_key(&p->text, p, buf_text(&name), NAME_BYTES_MAX);
	free(name.at);
}

static void
write_paths(struct page *p, const struct findings *all)
{
	struct ids path = { 0 };
	size_t written = 0;

	for (const struct finding *f = all->at; f < VEC_END(*all); f++) {
		tree_labels(&p->changes->comparison->profile->tree, f->node, &path);
		if (path.len < 2 || !is_shown(all, f))
			continue;
		if (written++ == 0)
			start_list(p, "Where the growth enters");
		buf_add_string(&p->text, "- ");
		if (path.len > FRAMES_SHOWN)
			buf_add_string(&p->text, p->markdown ? ELLIPSIS : "...");
		for (size_t i = path.len - MIN(path.len, FRAMES_SHOWN); i < path.len; i++) {
			if (i > 0)
				buf_add_string(&p->text, p->markdown ? " " ARROW " " : " > ");
			add_step(p, path.at[i]);
		}
		end_line(p);
	}
	free(path.at);
}

static void
mention(struct buf *out, const void *page, uint32_t key)
{
	add_key(out, page, shown_key(page, key), KEY_BYTES_MAX);
}

static void
write_renames(struct page *p)
{
	const struct comparison *c = p->changes->comparison;

	start_list(p, "Renamed or moved, and compared as one function");
	for (size_t i = 0; i < MIN(c->renames.len, RENAMES_SHOWN); i++) {
		buf_add_string(&p->text, "- ");
		add_key(&p->text, p, intern_text(&c->names, c->renames.at[i].name[BEFORE]),
		    KEY_BYTES_MAX);
		buf_add_string(&p->text, " is now ");
		add_key(&p->text, p, intern_text(&c->names, c->renames.at[i].name[AFTER]),
		    KEY_BYTES_MAX);
		end_line(p);
	}
	if (c->renames.len > RENAMES_SHOWN) {
		buf_printf(&p->text, "- and %zu more", c->renames.len - RENAMES_SHOWN);
		end_line(p);
	}
}

/* Appends a shell command whose report has the same figures, or nothing if there is none. */
static void
add_command(struct buf *out, const struct options *o)
{
	for (size_t side = 0; side < COLUMNS; side++)
		if (strcmp(o->files[side], "-") == 0 ||
		    !(paths_is_regular(o->files[side]) || paths_is_directory(o->files[side])))
			return;
	buf_add_string(out, "foldmd");
	if (o->read.header.unit != UNIT_NONE)
		buf_printf(out, " -u %s", unit_names[o->read.header.unit]);
	if (o->level != LEVEL_FUNCTION)
		buf_printf(out, " -g %s", level_names[o->level]);
	if (o->read.no_diff)
		buf_add_string(out, " --no-diff");
	converter_option_add_words(out);
	app_option_add_words(out);
	buf_add(out, options_criteria_words());
	buf_add_string(out, " --base");
	for (size_t side = 0; side < COLUMNS; side++) {
		struct buf path = { 0 };

		buf_printf(&path, "%s%s", o->files[side][0] == '-' ? "./" : "", o->files[side]);
		shell_word_add(out, buf_string(&path));
		free(path.at);
	}
}

/* The command is to be copied, so it is neither broken nor cut, nor given if it needs escapes. */
static void
write_command(struct page *p)
{
	struct buf command = { 0 };

	add_command(&command, p->options);
	if (command.len > 0 && escape_is_needless(buf_text(&command))) {
		add_key(&p->text, p, buf_text(&command), SIZE_MAX);
		output_string("\nFor the full comparison: ");
		output_write(buf_text(&p->text));
		output_string("\n");
	}
	free(command.at);
}

static void
add_totals(struct page *p, const struct count *means)
{
	const struct finding whole = { .mean = { means[BEFORE], means[AFTER] } };

	buf_add_string(&p->text, " from ");
	add_cell(&p->text, p, &whole, BEFORE);
	buf_add_string(&p->text, " to ");
	add_cell(&p->text, p, &whole, AFTER);
	buf_add_string(&p->text, " (");
	add_cell(&p->text, p, &whole, CELL_PERCENT);
	buf_add_string(&p->text, ")");
}

static void
write_totals(struct page *p)
{
	const struct comparison *c = p->changes->comparison;

	buf_printf(&p->text, "Over %zu base and %zu new runs%s, the mean total went",
	    c->profile->n[BEFORE], c->profile->n[AFTER], c->paired ? ", paired by round" : "");
	add_totals(p, c->with_ignored);
	if (c->has_ignored) {
		buf_add_string(
		    &p->text, "; without the ignored stacks, which all other figures leave out,");
		add_totals(p, p->changes->whole);
	}
	buf_add_byte(&p->text, '.');
	end_line(p);
}

void
page_write(
    const struct changes *ch, const struct intern *keys, const struct options *o, bool markdown)
{
	static void (*const remarks[])(struct buf *, const struct changes *) = {
		verdict_add_interval, verdict_add_alike, verdict_add_advice
	};
	struct page p = { ch, keys, o, markdown, shown_names(keys, KEY_BYTES_MAX), { 0 } };

	output_string(markdown ? "## Performance gate: " : "");
	output_string(verdict_names[ch->verdict]);
	output_string(markdown ? "\n\n" : "\n");
	if (ch->verdict == VERDICT_REGRESSION || !ch->fixed_length)
		verdict_add_meaning(&p.text, ch);
	end_line(&p);
	if (ch->fixed_length)
		verdict_add_fixed_length(&p.text, ch, mention, &p);
	end_line(&p);
	write_totals(&p);
	for (size_t i = 0; i < LENGTH(remarks); i++) {
		remarks[i](&p.text, ch);
		end_line(&p);
	}
	if (ch->grown.len > 0)
		write_findings(&p, &ch->grown);
	write_paths(&p, &ch->grown);
	if (ch->comparison->renames.len > 0)
		write_renames(&p);
	if (ch->grown.len > 0)
		write_command(&p);
	intern_free(&p.shown);
	free(p.text.at);
}
