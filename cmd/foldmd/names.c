#include "cmd/foldmd/names.h"

#include <inttypes.h>

#include "common/base/text_order.h"
#include "common/frame/owner.h"
#include "common/frame/package.h"
#include "common/frame/path.h"
#include "common/frame/shown_names.h"
#include "common/report/escape.h"

/* Past a few components, a path is shown whole, with its column. */
enum { DIRECTORY_BYTES_MAX = 300, WHOLE_PATH = 4 };
/* A prefix is left out if it is this long, and so many of the functions with 1% share it. */
enum { PREFIX_BYTES_MIN = 16, PREFIX_USES_MIN = 3 };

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
	return text_equal(top_of(directory), top)
	    ? path_directory(text_slice(shared, 0, text_common(shared, directory)))
	    : shared;
}

/* Markers have no directory, and a runtime's executable is the application's only by its path. */
static bool
is_telling(struct text path)
{
	const struct frame f = { TEXT(""), path, NO_POSITION, NO_POSITION, false };
	struct buf owner = { 0 };

	owner_of(&owner, &f);
	const bool is_platform = package_is_app(path) && owner_kind(buf_text(&owner)) != OWNER_APP;

	free(owner.at);
	return !is_platform && !frame_is_marker(path);
}

static struct text
shared_directory(const struct sums *p)
{
	struct rows rows = rows_of(&p->tallies[VIEW_FILES], &p->files.keys, true);
	struct text shared = TEXT("");
	size_t n = 0;

	for (size_t i = 0; i < rows.len; i++) {
		rows.at[n] = rows.at[i];
		rows.at[n].heaviness =
		    count_max(rows.at[i].weights->total[BEFORE], rows.at[i].weights->total[AFTER]);
		n += is_telling(rows.at[n].key);
	}
	rows.len = n;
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

/* Returns the length of the next prefix that ends a package or a namespace, or else 0. */
static size_t
next_prefix(struct text name, size_t from)
{
	size_t end = 0;

	for (size_t i = from; i + 1 < name.len && strchr("(<[ ", name.ptr[i]) == NULL; i++) {
		if (strchr("./:", name.ptr[i]) == NULL || name.ptr[i + 1] == ':')
			continue;
		/* A class, or Go's package, stays with its function. */
		if (end > 0)
			return end;
		end = i + 1;
	}
	return 0;
}

/* Finds the prefix of the application's heavy functions that saves most. */
static struct text
shared_prefix(const struct sums *p)
{
	const struct tally *functions = &p->tallies[VIEW_FUNCTIONS];
	const struct count least = count_divide(count_max(p->total[BEFORE], p->total[AFTER]), 100);
	struct intern prefixes = { 0 };
	struct ids uses = { 0 };
	struct text best = TEXT("");
	size_t most = 0;

	for (uint32_t key = 0; key < functions->len; key++) {
		const struct count *total = functions->at[key].total;

		if (!p->functions[key].is_app ||
		    count_compare(count_max(total[BEFORE], total[AFTER]), least) < 0)
			continue;
		const struct text name = frame_parse(sums_key(p, key)).name;

		for (size_t end = next_prefix(name, 0); end > 0 && end <= DIRECTORY_BYTES_MAX;
		     end = next_prefix(name, end)) {
			const struct text prefix = text_slice(name, 0, end);
			const uint32_t id = intern_add(&prefixes, prefix);

			VEC_EXTEND(uses, (size_t)id + 1);
			const size_t saved = ++uses.at[id] * end;

			if (end >= PREFIX_BYTES_MIN && uses.at[id] >= PREFIX_USES_MIN &&
			    (saved > most || (saved == most && text_compare(prefix, best) < 0))) {
				best = prefix;
				most = saved;
			}
		}
	}
	intern_free(&prefixes);
	free(uses.at);
	return best;
}

static void
spell(struct buf *out, const struct names *n, uint32_t key, size_t path_parts)
{
	const struct frame f = frame_parse(sums_key(n->sums, key));
	const bool located = names_is_located(n, &f);

	names_add_name(out, n, sums_key(n->sums, key), located);
	if (!located || (path_parts == 0 && !TEXT_IS(f.name, FRAME_ANONYMOUS)))
		return;
	const struct text path = names_relative(n, frame_source(f.path));
	const bool whole = path_parts == WHOLE_PATH || text_starts(path, TEXT("node:"));

	buf_add_byte(out, ' ');
	buf_add(out, whole ? path : path_tail(path, path_parts));
	if (f.line != NO_POSITION)
		buf_printf(out, ":%" PRId64, f.line);
	if (f.column != NO_POSITION && path_parts == WHOLE_PATH)
		buf_printf(out, ":%" PRId64, f.column);
}

/* Gives one more component to each key that, with so many, is spelled like another. */
static void
tell_apart(struct names *n, size_t path_parts)
{
	struct intern spellings = { 0 };
	uint32_t *first_key = array_ids(intern_count(&n->sums->grouping.keys));
	struct buf spelling = { 0 };

	for (uint32_t key = 0; key < intern_count(&n->sums->grouping.keys); key++) {
		if (n->path_parts[key] != path_parts)
			continue;
		spelling.len = 0;
		spell(&spelling, n, key, path_parts);
		const uint32_t id = intern_add(&spellings, buf_text(&spelling));

		if (first_key[id] == NONE)
			first_key[id] = key;
		else
			n->path_parts[key] = n->path_parts[first_key[id]] =
			    (uint8_t)(path_parts + 1);
	}
	intern_free(&spellings);
	free(first_key);
	free(spelling.at);
}

struct names
names_find(const struct sums *p, size_t max_bytes)
{
	struct names n = { .sums = p,
		.directory = shared_directory(p),
		.prefix = TEXT(""),
		.whole = max_bytes == SIZE_MAX,
		.path_parts = mem_zeroed(intern_count(&p->grouping.keys), sizeof(*n.path_parts)) };

	if (!n.whole && !level_merges(p->grouping.level)) {
		n.shown = shown_names(&p->grouping.keys, max_bytes);
		n.prefix = shared_prefix(p);
	}
	for (size_t path_parts = 0; path_parts < WHOLE_PATH; path_parts++)
		tell_apart(&n, path_parts);
	return n;
}

struct text
names_relative(const struct names *n, struct text path)
{
	return path.len > n->directory.len && text_starts(path, n->directory)
	    ? text_from(path, n->directory.len)
	    : path;
}

void
names_add_path(struct buf *out, const struct names *n, struct text path)
{
	const struct text source = names_relative(n, frame_source(path));
	struct buf package = { 0 };

	buf_add_byte(&package, '/');
	package_of(&package, frame_source(path));
	const size_t start = n->whole ? NOT_FOUND : text_find(source, buf_text(&package));
	/* The name of a span can come before its path. */
	const bool cut =
	    start != NOT_FOUND && start >= PREFIX_BYTES_MIN && text_find(source, TEXT(" ")) > start;

	buf_add_string(out, cut ? ELLIPSIS : "");
	buf_add(out, text_from(source, cut ? start : 0));
	free(package.at);
}

bool
names_is_located(const struct names *n, const struct frame *key)
{
	return n->sums->grouping.level <= LEVEL_SYMBOL && frame_has_location(key);
}

void
names_add_name(struct buf *out, const struct names *n, struct text key, bool located)
{
	const struct grouping *g = &n->sums->grouping;
	/* A frame with a line goes by its function. */
	const uint32_t frame = intern_find(&n->sums->profile->frames, key);
	const uint32_t id = frame != NONE ? g->key_of_frame.at[frame] : intern_find(&g->keys, key);

	if (id < intern_count(&n->shown) && !g->merges.at[id])
		key = intern_text(&n->shown, id);
	(void)text_take(&key, n->prefix);
	if (located)
		buf_add(out, frame_parse(key).name);
	else
		names_add_path(out, n, key);
}

void
names_add_short(struct buf *out, const struct names *n, uint32_t key, bool always_locate)
{
	const struct frame f = frame_parse(sums_key(n->sums, key));
	/* The program's own executable would be on nearly every line. */
	const bool tells = f.line != NO_POSITION || frame_is_script(&f) || !package_is_app(f.path);

	spell(out, n, key, MAX(n->path_parts[key], (uint8_t)(always_locate && tells)));
}

void
names_free(struct names *n)
{
	intern_free(&n->shown);
	free(n->path_parts);
}
