#include "cmd/foldmd/names.h"

#include <inttypes.h>

#include "common/base/compare.h"
#include "common/folded/frame.h"
#include "common/folded/package.h"
#include "common/folded/path.h"

enum { DIRECTORY_BYTES_MAX = 300 };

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

/* A runtime's executable looks like a file of the application, going by its path alone. */
static void
drop_platforms(const struct profile *p, struct rows *files)
{
	bool *is_app = mem_zeroed(intern_count(&p->owners.files), sizeof(*is_app));
	size_t n = 0;

	for (uint32_t frame = 0; frame < intern_count(&p->splitter.frames); frame++)
		is_app[p->owners.of_frame[frame].file] = p->owners.of_frame[frame].is_app;
	for (size_t i = 0; i < files->len; i++)
		if (is_app[files->at[i].id] || !package_is_app(files->at[i].key))
			files->at[n++] = files->at[i];
	files->len = n;
	free(is_app);
}

static struct text
shared_directory(const struct profile *p)
{
	struct rows rows = rows_of(&p->tallies[VIEW_FILES], &p->owners.files, true);
	struct text shared = TEXT("");

	drop_platforms(p, &rows);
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

struct file {
	struct text path;
	uint32_t id;
};

static size_t
common_ending(struct text a, struct text b)
{
	size_t n = 0;

	while (n < a.len && n < b.len && a.ptr[a.len - 1 - n] == b.ptr[b.len - 1 - n])
		n++;
	return n;
}

static int
by_ending(const void *left, const void *right)
{
	const struct text a = ((const struct file *)left)->path,
			  b = ((const struct file *)right)->path;
	const size_t n = common_ending(a, b);

	return n == a.len || n == b.len ? ORDER(a.len, b.len)
					: ORDER(a.ptr[a.len - 1 - n], b.ptr[b.len - 1 - n]);
}

/* How much of its end a path shares with another: "/lib/index.js", but for "b/a.js", "ba.js" none.
 */
static size_t
shared_components(struct text a, struct text b)
{
	size_t n = common_ending(a, b);

	if (n == b.len && n < a.len && is_separator(a.ptr[a.len - 1 - n]))
		return n + 1;
	while (n > 0 && !is_separator(a.ptr[a.len - n]))
		n--;
	return n;
}

/* Sorted by their endings, the paths that are most like one another are neighbours. */
static struct text *
distinct_tails(const struct intern *paths)
{
	const uint32_t n = intern_count(paths);
	struct file *files = mem_zeroed(n, sizeof(*files));
	struct text *tails = mem_zeroed(n, sizeof(*tails));

	for (uint32_t i = 0; i < n; i++)
		files[i] = (struct file){ intern_text(paths, i), i };
	array_sort(files, n, sizeof(*files), by_ending);
	for (uint32_t i = 0; i < n; i++) {
		const struct text path = files[i].path;
		const size_t before = i > 0 ? shared_components(path, files[i - 1].path) : 0,
			     after = i + 1 < n ? shared_components(path, files[i + 1].path) : 0;
		const struct text head = text_slice(path, 0, path.len - MAX(before, after));

		tails[files[i].id] = text_starts(path, TEXT("node:"))
		    ? path
		    : text_from(path, path_directory(head).len);
	}
	free(files);
	return tails;
}

/* Marks each key that is spelled like another, once it has lost its column, or all its location. */
static bool *
find_namesakes(const struct intern *keys, bool with_line)
{
	bool *has_namesake = mem_zeroed(intern_count(keys), sizeof(*has_namesake));
	struct intern spellings = { 0 };
	uint32_t *first_key = array_ids(intern_count(keys));
	struct buf spelling = { 0 };

	for (uint32_t key = 0; key < intern_count(keys); key++) {
		struct frame f = frame_parse(intern_text(keys, key));

		if (with_line && f.column == NO_POSITION)
			continue;
		f.column = NO_POSITION;
		spelling.len = 0;
		if (with_line)
			frame_format(&spelling, &f);
		const uint32_t id =
		    intern_add(&spellings, with_line ? buf_text(&spelling) : f.name);

		if (first_key[id] == NONE)
			first_key[id] = key;
		else
			has_namesake[key] = has_namesake[first_key[id]] = true;
	}
	intern_free(&spellings);
	free(first_key);
	free(spelling.at);
	return has_namesake;
}

struct names
names_find(const struct profile *p)
{
	return (struct names){ .profile = p,
		.directory = shared_directory(p),
		.tail_of_file = distinct_tails(&p->owners.files),
		.needs_file = find_namesakes(&p->grouping.keys, false),
		.needs_column = find_namesakes(&p->grouping.keys, true) };
}

struct text
names_relative(const struct names *n, struct text path)
{
	return path.len > n->directory.len && text_starts(path, n->directory)
	    ? text_from(path, n->directory.len)
	    : path;
}

void
names_add_short(struct buf *out, const struct names *n, uint32_t key, bool always_locate)
{
	const struct text text = profile_key(n->profile, key);
	const struct frame f = frame_parse(text);

	if (n->profile->grouping.level > LEVEL_SYMBOL || !frame_has_location(&f)) {
		buf_add(out, names_relative(n, text));
		return;
	}
	buf_add(out, f.name);
	if (!always_locate && !n->needs_file[key] && !TEXT_IS(f.name, FRAME_ANONYMOUS))
		return;
	const uint32_t file = intern_find(&n->profile->owners.files, f.path);

	buf_add_byte(out, ' ');
	buf_add(out, names_relative(n, file != NONE ? n->tail_of_file[file] : f.path));
	if (f.line != NO_POSITION)
		buf_printf(out, ":%" PRId64, f.line);
	if (n->needs_column[key])
		buf_printf(out, ":%" PRId64, f.column);
}

void
names_free(struct names *n)
{
	free(n->tail_of_file);
	free(n->needs_file);
	free(n->needs_column);
}
