/*
 * A file's name alone proves little, since a profile holds only the files that were sampled:
 *
 *	before			after
 *	/old/main.js		/new/main.js
 *	/old/lib/util.js	/new/lib/util.js
 *	/old/a/index.js		/new/b/index.js
 *
 * So each pair of namesakes suggests a move (see possible_moves.c), and those with the most pairs
 * are taken first. Here /old/ to /new/ has two and is accepted, which pairs the first two rows.
 * /old/a/ to /new/b/ has one, and is refused, because /old/a/ has already moved with /old/. The two
 * index.js stay apart, and moves_follow spells the old one /new/a/index.js.
 */
#include "common/match/directory_moves.h"

#include "common/base/text_order.h"
#include "common/frame/package.h"
#include "common/frame/path.h"

/* What is known of a directory. The arrays are by side. */
struct directory {
	bool holds_files[COLUMNS]; /* At any depth. */
	bool holds_unmoved_code;   /* A file of the application that both sides have. */
	bool has_moved[COLUMNS];   /* An accepted move starts here, or ends here. */
	uint32_t claims[COLUMNS];  /* How many plausible moves have wanted that. */
};

struct choice {
	struct moves *moves;
	struct intern names;
	VEC(struct directory) directories;
	uint32_t *sorted; /* The first side's paths, so that those of a directory are together. */
};

static bool
is_relative(struct text path)
{
	return !path_is_absolute(path) && !path_has_scheme(path);
}

static bool
is_under(struct text path, struct text directory)
{
	return directory.len > 0 ? text_starts(path, directory) : is_relative(path);
}

/* Whether the path's first bytes are a directory above it, and not absurdly far down. */
static bool
is_ancestor(struct text path, size_t len)
{
	return len > 0 ? path.ptr[len - 1] == '/' && len <= PATH_BYTES_MAX : is_relative(path);
}

/* Valid until the next call. */
static struct directory *
directory_named(struct choice *c, struct text name)
{
	const uint32_t id = intern_add(&c->names, name);

	VEC_EXTEND(c->directories, (size_t)id + 1);
	return &c->directories.at[id];
}

static void
survey_ancestors(struct choice *c, size_t side, uint32_t id)
{
	const struct build *build = &c->moves->builds[side];
	const struct text path = intern_text(&build->paths, id);
	const struct located *file = &build->located.at[id];
	const bool unmoved = side == BEFORE && file->stayed && package_is_app(file->raw);

	for (size_t len = 0; len < path.len; len++) {
		if (!is_ancestor(path, len))
			continue;
		struct directory *d = directory_named(c, text_slice(path, 0, len));

		d->holds_files[side] = true;
		d->holds_unmoved_code |= unmoved;
	}
}

/* Pairs a file with the one that has this path on the second side, if both are free. */
static void
pair_with(struct build *builds, uint32_t before, struct text path)
{
	const uint32_t after = intern_find(&builds[AFTER].paths, path);
	struct located *a = &builds[BEFORE].located.at[before];

	if (after == NONE || a->partner != NONE || builds[AFTER].located.at[after].partner != NONE)
		return;
	struct located *b = &builds[AFTER].located.at[after];

	a->partner = after;
	b->partner = before;
	a->stayed = b->stayed = text_equal(path, intern_text(&builds[BEFORE].paths, before));
}

/* Whether an accepted move holds the directory, itself or through an ancestor. */
static bool
has_moved(struct choice *c, size_t side, struct text name)
{
	for (size_t len = 0; len <= name.len; len++)
		if (is_ancestor(name, len) &&
		    directory_named(c, text_slice(name, 0, len))->has_moved[side])
			return true;
	return false;
}

static bool
differ_in_numbers_only(struct text a, struct text b)
{
	for (;;) {
		a = text_from(a, text_span(a, is_digit));
		b = text_from(b, text_span(b, is_digit));
		if (a.len == 0 || b.len == 0 || a.ptr[0] != b.ptr[0])
			return a.len == 0 && b.len == 0;
		a = text_from(a, 1);
		b = text_from(b, 1);
	}
}

static bool
is_plausible(struct choice *c, const struct move *move)
{
	const struct text from = move->directory[BEFORE], to = move->directory[AFTER];
	const struct text above_both = path_directory(text_slice(from, 0, text_common(from, to)));
	const bool one_holds_the_other = above_both.len == from.len || above_both.len == to.len;

	if (has_moved(c, BEFORE, from) || has_moved(c, AFTER, to))
		return false;
	/* A directory that moved is gone from its old place, and was not yet in its new one. */
	if (!one_holds_the_other &&
	    (directory_named(c, from)->holds_files[AFTER] ||
		directory_named(c, to)->holds_files[BEFORE]))
		return false;
	/* Beside code that stayed where it was, one pair of namesakes is a coincidence. */
	const bool beside_unmoved_code = !TEXT_IS(above_both, "/") && is_under(from, above_both) &&
	    is_under(to, above_both) && directory_named(c, above_both)->holds_unmoved_code;

	return !beside_unmoved_code || move->pairs > 1 || differ_in_numbers_only(from, to);
}

struct search {
	const struct intern *paths;
	struct text directory;
};

static bool
precedes_directory(const void *path, const void *search)
{
	const struct search *s = search;

	return text_compare(intern_text(s->paths, *(const uint32_t *)path), s->directory) < 0;
}

/* Sets the buffer to where the move takes a path. */
static struct text
moved_path(struct buf *out, const struct move *move, struct text path)
{
	buf_set(out, move->directory[AFTER]);
	buf_add(out, text_from(path, move->directory[BEFORE].len));
	return buf_text(out);
}

/* Pairs the files that the move explains. */
static void
accept_move(struct choice *c, const struct move *move)
{
	struct build *builds = c->moves->builds;
	const struct text from = move->directory[BEFORE];
	const struct search search = { &builds[BEFORE].paths, from };
	const size_t n = builds[BEFORE].located.len;
	struct buf moved = { 0 };

	for (size_t side = 0; side < COLUMNS; side++)
		directory_named(c, move->directory[side])->has_moved[side] = true;
	VEC_PUSH(c->moves->accepted, *move);
	for (size_t i = array_search(c->sorted, n, sizeof(*c->sorted), &search, precedes_directory);
	     i < n; i++) {
		const uint32_t id = c->sorted[i];
		const struct text path = intern_text(&builds[BEFORE].paths, id);

		if (!text_starts(path, from))
			break;
		if (is_under(path, from))
			pair_with(builds, id, moved_path(&moved, move, path));
	}
	free(moved.at);
}

/* Moves of equal rank that claim the same directory cancel each other. */
static void
choose_among_equals(struct choice *c, const struct move *moves, size_t n)
{
	for (size_t i = 0; i < n; i++)
		if (is_plausible(c, &moves[i]))
			for (size_t side = 0; side < COLUMNS; side++)
				directory_named(c, moves[i].directory[side])->claims[side]++;
	for (size_t i = 0; i < n; i++)
		if (directory_named(c, moves[i].directory[BEFORE])->claims[BEFORE] == 1 &&
		    directory_named(c, moves[i].directory[AFTER])->claims[AFTER] == 1 &&
		    is_plausible(c, &moves[i]))
			accept_move(c, &moves[i]);
}

static size_t
depth_of(const struct move *move)
{
	return text_count(move->directory[BEFORE], '/') + text_count(move->directory[AFTER], '/');
}

/* Those with the most pairs come first, and then the shallowest. */
static int
by_rank(const struct move *a, const struct move *b)
{
	if (a->pairs != b->pairs)
		return ORDER(b->pairs, a->pairs);
	const size_t first = depth_of(a), second = depth_of(b);

	return ORDER(first, second);
}

static int
by_rank_then_text(const void *left, const void *right)
{
	const struct move *a = left, *b = right;
	int order = by_rank(a, b);

	for (size_t side = 0; side < COLUMNS && order == 0; side++)
		order = text_compare(a->directory[side], b->directory[side]);
	return order;
}

void
moves_solve(struct moves *m)
{
	struct choice c = { .moves = m, .sorted = intern_sorted(&m->builds[BEFORE].paths) };

	/* What a file holds outranks its path: a loader may have taken its old name. */
	for (const uint32_t *id = c.sorted; id < c.sorted + m->builds[BEFORE].located.len; id++)
		if (m->builds[BEFORE].located.at[*id].like != NONE)
			pair_with(m->builds, *id,
			    intern_text(
				&m->builds[AFTER].paths, m->builds[BEFORE].located.at[*id].like));
	for (uint32_t id = 0; id < m->builds[BEFORE].located.len; id++)
		pair_with(m->builds, id, intern_text(&m->builds[BEFORE].paths, id));
	for (size_t side = 0; side < COLUMNS; side++)
		for (uint32_t id = 0; id < m->builds[side].located.len; id++)
			survey_ancestors(&c, side, id);
	const struct move_list all = possible_moves_find(m->builds);

	VEC_SORT(all, by_rank_then_text);
	for (size_t first = 0, end = 0; first < all.len; first = end) {
		while (end < all.len && by_rank(&all.at[first], &all.at[end]) == 0)
			end++;
		choose_among_equals(&c, all.at + first, end - first);
	}
	free(all.at);
	intern_free(&c.names);
	free(c.directories.at);
	free(c.sorted);
}

/* Returns the real path's first components, as many as a stable directory has. */
static struct text
head_like(struct text raw, struct text directory)
{
	struct text rest = raw;

	for (size_t n = text_count(directory, '/'); n > 0; n--)
		(void)path_take(&rest);
	return text_slice(raw, 0, raw.len - rest.len);
}

void
moves_follow(const struct moves *m, struct buf *out, uint32_t path, struct text raw)
{
	const struct build *after = &m->builds[AFTER];
	const struct text stable = intern_text(&m->builds[BEFORE].paths, path);
	struct buf moved = { 0 };
	size_t i = 0;

	while (i < m->accepted.len && !is_under(stable, m->accepted.at[i].directory[BEFORE]))
		i++;
	if (i == m->accepted.len)
		return;
	const struct move *move = &m->accepted.at[i];

	/* A stable path lacks versions and hashes, so the real one is made from real pieces. */
	if (intern_find(&after->paths, moved_path(&moved, move, stable)) == NONE) {
		buf_add(
		    out, head_like(after->located.at[move->example].raw, move->directory[AFTER]));
		buf_add(out, text_from(raw, head_like(raw, move->directory[BEFORE]).len));
	}
	free(moved.at);
}

void
moves_free(struct moves *m)
{
	for (size_t side = 0; side < COLUMNS; side++) {
		intern_free(&m->builds[side].paths);
		free(m->builds[side].located.at);
	}
	free(m->accepted.at);
}
