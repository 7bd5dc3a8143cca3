#include "cmd/foldmd/cells.h"

#include <inttypes.h>

#include "common/base/compare.h"
#include "common/folded/frame.h"
#include "common/folded/package.h"
#include "common/folded/path.h"
#include "common/report/call_path.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

enum { NAME_BYTES_MAX = 100, DIRECTORY_BYTES_MAX = 300 };

/* Returns the part of a file's directory that is the application's own: maybe none. */
static struct text
own_directory(struct text path)
{
	if (path_has_scheme(path) && !text_has(path, TEXT("://")))
		return TEXT("");
	if (package_is_app(path))
		return path_directory(path_without_query(path));
	const size_t modules = text_find(path, TEXT("node_modules"));
	return text_slice(path, 0, modules != NOT_FOUND ? modules : 0);
}

/* "/srv/", "https://host/": directories with different tops are not compared. */
static struct text
top_of(struct text directory)
{
	struct text rest = directory;

	if (!path_is_absolute(directory) && !path_has_scheme(directory))
		return TEXT("");
	for (int i = path_has_scheme(directory) ? 3 : 2; i > 0; i--)
		(void)path_take(&rest);
	return text_slice(directory, 0, directory.len - rest.len);
}

/* Narrows the directory to one that also holds a file, unless that lies elsewhere altogether. */
static struct text
include_file(struct text shared, struct text path)
{
	const struct text directory = own_directory(path), top = top_of(shared);

	/* Packages count if they were installed in a directory above the application's files. */
	if (!package_is_app(path))
		return directory.len > top.len && text_starts(shared, directory) ? directory
										 : shared;
	/* Runtimes' modules and markers such as "(program)" have no directory, and are no files. */
	if (directory.len == 0 && (path_has_scheme(path) || !text_has(path, TEXT("."))))
		return shared;
	return text_equal(top_of(directory), top)
	    ? path_directory(text_slice(shared, 0, text_common(shared, directory)))
	    : shared;
}

struct text
cells_find_directory(const struct model *m)
{
	const struct view *files = &m->views[VIEW_FILES];
	struct rows rows = rows_of(&files->tally, &files->grouping.keys, true);
	struct text shared = TEXT("");

	for (size_t i = 0; i < rows.len; i++)
		rows.at[i].heaviness =
		    count_max(rows.at[i].weights->total[BEFORE], rows.at[i].weights->total[AFTER]);
	rows_rank(&rows);
	/* The heaviest file decides where to look: one of the application's own, if any. */
	for (int app = 1; app >= 0; app--)
		for (size_t i = 0; i < rows.len && shared.len == 0; i++)
			if (package_is_app(rows.at[i].key) == app)
				shared = own_directory(rows.at[i].key);
	for (size_t i = 0; i < rows.len; i++)
		shared = include_file(shared, rows.at[i].key);
	free(rows.at);
	return shared.len > 1 && shared.len <= DIRECTORY_BYTES_MAX ? shared : TEXT("");
}

size_t
cells_name_limit(const struct report *r)
{
	return r->full ? SIZE_MAX : NAME_BYTES_MAX;
}

struct text
cells_relative(const struct report *r, struct text path)
{
	return path.len > r->directory.len && text_starts(path, r->directory)
	    ? text_from(path, r->directory.len)
	    : path;
}

static void
add_encoded(struct buf *out, struct text t, const char *allowed)
{
	for (size_t i = 0; i < t.len; i++) {
		if (is_alnum(t.ptr[i]) || strchr(allowed, t.ptr[i]) != NULL)
			buf_add_byte(out, t.ptr[i]);
		else
			buf_printf(out, "%%%02X", (unsigned char)t.ptr[i]);
	}
}

/* Returns what {path} stands for, or nothing for a file that the template would not reach. */
static struct text
linked_path(const struct report *r, struct text path)
{
	if (r->link == NULL || (path_has_scheme(path) && cells_relative(r, path).len == path.len))
		return TEXT("");
	/* An editor wants the path on this machine, and a web site the one within the project. */
	if (!text_starts(text_of(r->link), TEXT("http")))
		return path;
	if (!package_is_app(path))
		return TEXT("");
	if (!path_is_absolute(path) && !path_has_scheme(path))
		return path;
	path = cells_relative(r, path);
	return text_from(path, text_span(path, is_separator));
}

static void
add_link(struct buf *out, const struct report *r, struct text path, int64_t line)
{
	for (struct text t = text_of(r->link); t.len > 0;) {
		size_t used = strlen("{path}");

		if (text_starts(t, TEXT("{path}")))
			add_encoded(out, path, "/-._~");
		else if (text_starts(t, TEXT("{line}")))
			buf_printf(out, "%" PRId64, MAX(line, 1));
		else
			add_encoded(out, text_slice(t, 0, used = 1), "/-._~:?#&=%+@,;!$*");
		t = text_from(t, used);
	}
}

static void
add_place(struct buf *out, const struct report *r, const struct frame *f, bool in_table)
{
	const struct text target = linked_path(r, f->path);
	struct buf place = { 0 };

	buf_add(&place, cells_relative(r, f->path));
	if (f->line != NO_POSITION)
		buf_printf(&place, ":%" PRId64, f->line);
	if (f->line != NO_POSITION && f->column != NO_POSITION)
		buf_printf(&place, ":%" PRId64, f->column);
	buf_add_string(out, target.len > 0 ? "[" : "");
	escape_code(out, buf_text(&place), cells_name_limit(r), in_table);
	if (target.len > 0) {
		buf_add_string(out, "](");
		add_link(out, r, target, f->line);
		buf_add_byte(out, ')');
	}
	free(place.at);
}

static bool
has_locations(const struct report *r)
{
	return r->level <= LEVEL_SYMBOL;
}

/* Appends a key without the shared directory, and without a location unless it is all path. */
static void
add_name(struct buf *out, const struct report *r, struct text key, bool in_table)
{
	escape_code(out, has_locations(r) ? frame_parse(key).name : cells_relative(r, key),
	    cells_name_limit(r), in_table);
}

void
cells_mention(struct buf *out, const struct report *r, struct text key)
{
	struct buf name = { 0 };

	call_path_short_name(&name, cells_relative(r, key), false);
	escape_code(out, buf_text(&name), cells_name_limit(r), false);
	free(name.at);
}

void
cells_introduce(struct buf *out, const struct report *r, struct text key)
{
	const struct frame f = frame_parse(key);

	add_name(out, r, key, false);
	if (has_locations(r) && frame_has_location(&f)) {
		buf_add_string(out, " at ");
		add_place(out, r, &f, false);
	}
}

void
cells_end_header(struct buf *out, const struct report *r, const struct section *s, size_t figures)
{
	const bool located = s->kind->view == VIEW_FUNCTIONS && has_locations(r);
	const char *subject = s->kind->view == VIEW_FILES ? "file"
	    : s->kind->view == VIEW_PACKAGES              ? "package"
							  : report_subject(r, false);

	buf_printf(
	    out, " %c%s |%s\n|", subject[0] - 'a' + 'A', subject + 1, located ? " Location |" : "");
	while (figures-- > 0)
		buf_add_string(out, "--:|");
	buf_add_string(out, located ? "---|---|\n" : "---|\n");
}

void
cells_end_row(struct buf *out, const struct report *r, const struct section *s, struct text key)
{
	buf_add_string(out, " | ");
	if (s->kind->view != VIEW_FUNCTIONS)
		escape_code(out, cells_relative(r, key), cells_name_limit(r), true);
	else
		add_name(out, r, key, true);
	if (s->kind->view == VIEW_FUNCTIONS && has_locations(r)) {
		const struct frame f = frame_parse(key);

		buf_add_string(out, " | ");
		if (frame_has_location(&f))
			add_place(out, r, &f, true);
	}
	buf_add_string(out, " |\n");
}

void
cells_weight_and_share(struct buf *out, const struct report *r, struct count weight)
{
	number_weight(out, weight, r->unit);
	buf_add_string(out, " (");
	number_share(out, weight, r->model->total[0]);
	buf_add_byte(out, ')');
}
