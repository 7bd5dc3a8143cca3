#include "cmd/foldmd/hints.h"

#include "cmd/foldmd/cells.h"
#include "common/base/arithmetic.h"
#include "common/frame/frame.h"
#include "common/frame/path.h"
#include "common/frame/shown_names.h"
#include "common/io/paths.h"
#include "common/report/escape.h"

/* Only the functions that the reader will see count. */
enum { FUNCTIONS_TRIED = 20 };
/* Minified code has names no longer than this, or functions that start farther along a line. */
enum { SHORT_NAME = 2, FAR_COLUMN = 200 };

static bool
has_map_beside(struct text script)
{
	struct buf map = { 0 };

	buf_add(&map, path_without_query(script));
	buf_add_string(&map, ".map");
	const bool found = paths_is_regular(buf_string(&map));

	free(map.at);
	return found;
}

static bool
looks_minified(const struct frame *f)
{
	return f->column != NO_POSITION && (f->name.len <= SHORT_NAME || f->column >= FAR_COLUMN) &&
	    has_map_beside(f->path);
}

static void
add_unreadable(struct buf *out, const struct report *r)
{
	const struct rows rows = r->hottest;

	for (size_t i = 0; i < MIN(rows.len, FUNCTIONS_TRIED) && out->len == 0; i++) {
		const struct frame f = frame_parse(rows.at[i].key);

		if (shown_is_mangled(f.name)) {
			buf_add_string(out,
			    "Some names are mangled: to read them, pass each profile through `foldsort -H | c++filt` first.\n");
		} else if (looks_minified(&f)) {
			buf_add_string(out, "The names in ");
			escape_code(
			    out, names_relative(&r->names, f.path), cells_name_limit(r), false);
			buf_add_string(out,
			    " look minified, and a source map lies beside it: to restore them, pass each profile through `foldmap -a -H` first.\n");
		}
	}
}

static void
add_if_large(struct buf *out, const struct report *r, struct count weight, const char *advice)
{
	if (count_is_zero(weight) || count_under_percent(weight, count_of(33), r->sums->total[0]))
		return;
	cells_share(out, r, weight);
	buf_add_string(out, advice);
}

/* A root in a known module may be where a thread really starts. One in none is a failed unwind. */
static void
add_unknown(struct buf *out, const struct report *r)
{
	const struct sums *p = r->sums;
	struct count leaves = { 0 }, roots = { 0 };

	for (uint32_t i = 0; i < intern_count(&p->profile->frames); i++) {
		const struct frame f = frame_parse(intern_text(&p->profile->frames, i));

		if (!f.address && !text_listed(FRAME_UNKNOWN "|[unknown]|0x", f.name, text_starts))
			continue;
		leaves = count_plus(leaves, p->self_of_frame[i]);
		if (f.path.len == 0 && !text_starts(f.name, TEXT("0x")))
			roots = count_plus(roots, p->root_of_frame[i]);
	}
	add_if_large(out, r, leaves,
	    " of the total is in code with no name: install its debug symbols, or do not strip it, and record again.\n");
	add_if_large(out, r, roots,
	    " of the total is in stacks that start at an unknown frame, so callers may be missing: build with frame pointers (`-fno-omit-frame-pointer`), or use `perf record --call-graph dwarf`.\n");
}

void
hints_plan(struct report *r, struct section s)
{
	add_unreadable(&s.text, r);
	if (!r->diff)
		add_unknown(&s.text, r);
	report_add_text(r, s);
}
