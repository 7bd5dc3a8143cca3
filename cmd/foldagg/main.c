/* foldagg: sums a profile by function, file, package or bucket. */
#include <unistd.h>

#include "cmd/foldagg/render.h"
#include "cmd/foldagg/sums.h"
#include "common/cli/app_option.h"
#include "common/cli/compare_options.h"
#include "common/cli/converter_option.h"
#include "common/cli/grouping_options.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"
#include "common/cli/write_options.h"
#include "common/input/read.h"
#include "common/io/output.h"

enum { TABLE_ROWS = 20 };
enum { KEY_LEAF = GROUPING_KEY_END, KEY_CALLERS, KEY_CALLEES };
enum format { FORMAT_FOLDED, FORMAT_TABLE, FORMAT_JSON };

static const char *const format_names[] = { "folded", "table", "json", NULL };

static const struct tool_option own_options[] = {
	{ 't', "total", NULL, "count inclusive weight, not self weight", NULL },
	{ 'n', "top", "N", "only the N heaviest, heaviest first (0: all)", NULL },
	{ 'F', "format", "FORMAT", "what to write (default folded; terminal: table)",
	    format_names },
	{ KEY_LEAF, "leaf", "RE", "keep only stacks whose leaf matches", NULL },
	{ KEY_CALLERS, "callers", "RE", "list the keys directly above matching ones", NULL },
	{ KEY_CALLEES, "callees", "RE", "list the keys directly below matching ones", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldagg",
	.operands = "[FILE]...",
	.summary = "Sum folded stacks by function, name, file, package, owner or bucket.",
	.example = "cpuprof2folded app.cpuprofile | foldagg -F table -u us",
	.options = own_options,
	.family_options = grouping_options,
	.groups = { &level_option, &unit_option, &diff_options, &no_diff_option, &base_option,
	    &header_option, &strict_option, &converter_option, &app_level_option },
};

struct request {
	enum format format;
	bool by_total, ranked, has_format;
	size_t top;
};

/* Self weights alone need only each stack's last frame, and are much faster to find. */
static bool
wants_only_self(const struct sums *s, const struct request *r)
{
	return s->neighbours.side == NEIGHBOURS_NONE && !r->by_total && r->format == FORMAT_FOLDED;
}

static void
write_listing(struct sums *s, const struct options *o, const struct request *r)
{
	static void (*const renderers[])(
	    const struct listing *) = { render_folded, render_table, render_json };
	const char *const subjects[] = { level_names[o->level], "caller", "callee" };
	const bool edges = s->neighbours.side != NEIGHBOURS_NONE;
	const struct rows rows = sums_finish(s, r->by_total);
	struct listing l = {
		.rows = rows,
		.total = { s->total[BEFORE], s->total[AFTER] },
		.columns = o->read.columns,
		.by_total = r->by_total || edges,
		.subject = subjects[s->neighbours.side],
		.edges = edges,
		.keys = &s->grouping.keys,
		.has_names = !level_merges(o->level),
		.unit = o->read.header.unit,
	};

	/* The owner of builtins may have lost all its frames to their callers. */
	if (wants_only_self(s, r) || o->level == LEVEL_OWNER)
		rows_drop_weightless(&l.rows, !wants_only_self(s, r));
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
read_neighbour_option(const struct options *o, struct neighbours *n, bool callers)
{
	if (n->side == (callers ? NEIGHBOURS_CALLEES : NEIGHBOURS_CALLERS))
		options_misuse(o, "give only one of --callers and --callees");
	n->side = callers ? NEIGHBOURS_CALLERS : NEIGHBOURS_CALLEES;
	neighbours_seek(n, callers ? "--callers" : "--callees", o->value);
}

static void
read_options(struct options *o, struct sums *s, struct request *r)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		r->ranked |= key == 'n';
		r->has_format |= key == 'F';
		if (key == 't')
			r->by_total = true;
		else if (key == 'n')
			r->top = (size_t)options_number(o, 0, UINT32_MAX);
		else if (key == 'F')
			r->format = (enum format)o->choice;
		else if (key == KEY_LEAF)
			patterns_add(&s->leaves.wanted, "--leaf", o->value);
		else if (key == KEY_CALLERS || key == KEY_CALLEES)
			read_neighbour_option(o, &s->neighbours, key == KEY_CALLERS);
		else
			grouping_option(&s->grouping, o, key);
	}
	s->grouping.level = o->level;
	if (o->header == HEADER_ALWAYS && r->format != FORMAT_FOLDED)
		options_misuse(o, "-H goes only with folded output");
}

int
main(int argc, char **argv)
{
	struct options o;
	struct sums s = { 0 };
	struct request r = { 0 };

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	read_options(&o, &s, &r);
	options_start(&o);
	if (!r.has_format && o.header != HEADER_ALWAYS && isatty(output_descriptor()))
		r.format = FORMAT_TABLE;
	/* A leaf's owner may be its caller's. */
	void (*const add)(void *, const struct line *) =
	    wants_only_self(&s, &r) && o.level != LEVEL_OWNER ? sums_add_self
	    : s.neighbours.side == NEIGHBOURS_NONE            ? sums_add_totals
							      : sums_add_neighbours;

	if (o.base != NULL) {
		struct profile p;
		struct comparison c;

		(void)options_load(&o, &p, &c);
		/* Means of single stacks would be rounded, so the sums are divided at the end. */
		memcpy(s.runs, p.n, sizeof(s.runs));
		p.n[BEFORE] = p.n[AFTER] = 1;
		profile_each_line(&p, add, &s);
		comparison_free(&c);
		profile_free(&p);
	} else {
		read_files(o.files, o.nfiles, &o.read, add, &s);
	}
	write_listing(&s, &o, &r);
	sums_free(&s);
	options_finish(&o);
	return STATUS_OK;
}
