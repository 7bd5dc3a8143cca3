/*
 * Two files of one name, one from each build, suggest the move that is left when their common
 * ending is cut off: /old/src/a.js and /new/src/a.js suggest /old/ to /new/.
 */
#include "common/match/possible_moves.h"

#include "common/base/text_order.h"
#include "common/frame/package.h"
#include "common/frame/path.h"

/*
 * Namesakes are paired in every combination. Where those are too many, as with index.js, the files
 * are grouped again by one more component of their paths.
 */
enum { COMBINATIONS_MAX = 64, COMPONENTS_MAX = 32 };

struct file {
	struct text path;
	struct text ending; /* What it is grouped by. */
	uint32_t side, id;
};

struct search {
	const struct build *builds;
	VEC(struct file) waiting;
	struct intern directories;
	struct pairs numbers; /* Of the moves, by their two directories. */
	struct move_list moves;
};

/* How many components the paths end with in common, given that their last is the same. */
static size_t
count_common_ending(struct text a, struct text b)
{
	size_t n = 1;

	while (path_tail(a, n).len < a.len && path_tail(b, n).len < b.len && n < COMPONENTS_MAX &&
	    text_equal(path_tail(a, n + 1), path_tail(b, n + 1)))
		n++;
	return n;
}

/* Unless its functions show otherwise, a package's file moves only with the package's name. */
static bool
leaves_its_package(const struct search *s, const struct file *f, size_t components)
{
	const struct text raw = s->builds[f->side].located.at[f->id].raw;

	return !package_is_app(raw) && package_is_app(path_tail(raw, components));
}

static void
add_pair(struct search *s, const struct file *before, const struct file *after)
{
	const size_t components = count_common_ending(before->path, after->path);

	if (s->builds[BEFORE].located.at[before->id].partner != after->id &&
	    (leaves_its_package(s, before, components) || leaves_its_package(s, after, components)))
		return;
	const size_t ending = path_tail(before->path, components).len;
	const struct text from = text_slice(before->path, 0, before->path.len - ending);
	const struct text to = text_slice(after->path, 0, after->path.len - ending);
	const uint32_t from_id = intern_add(&s->directories, from);
	const uint32_t move = pairs_add(&s->numbers, from_id, intern_add(&s->directories, to));

	if (move == s->moves.len)
		VEC_PUSH(s->moves, (struct move){ { from, to }, after->id, 0 });
	s->moves.at[move].pairs++;
}

/* The group starts with the first build's files. Returns false if it is too large. */
static bool
pair_group(struct search *s, const struct file *group, size_t n)
{
	size_t old = 0;

	while (old < n && group[old].side == BEFORE)
		old++;
	if ((uint64_t)old * (n - old) > COMBINATIONS_MAX)
		return false;
	for (size_t before = 0; before < old; before++)
		for (size_t after = old; after < n; after++)
			add_pair(s, &group[before], &group[after]);
	return true;
}

static int
by_ending(const void *left, const void *right)
{
	const struct file *a = left, *b = right;
	const int order = text_compare(a->ending, b->ending);

	if (order != 0)
		return order;
	return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->id, b->id);
}

/* Groups the files by their last components, and leaves those waiting whose group is too large. */
static void
pair_by_ending(struct search *s, size_t components)
{
	struct file *files = s->waiting.at;
	const size_t n = s->waiting.len;

	for (size_t i = 0; i < n; i++)
		files[i].ending = path_tail(files[i].path, components);
	VEC_SORT(s->waiting, by_ending);
	s->waiting.len = 0;
	for (size_t first = 0, end = 0; first < n; first = end) {
		while (end < n && text_equal(files[end].ending, files[first].ending))
			end++;
		if (!pair_group(s, files + first, end - first))
			while (first < end)
				files[s->waiting.len++] = files[first++];
	}
}

/* A runtime's own modules, such as node:fs, have nowhere to move. */
static bool
can_move(struct text path)
{
	return !path_has_scheme(path) || text_has(path, TEXT("://"));
}

struct move_list
possible_moves_find(const struct build *builds)
{
	struct search s = { .builds = builds };

	for (uint32_t side = 0; side < COLUMNS; side++) {
		for (uint32_t id = 0; id < builds[side].located.len; id++) {
			const struct text path = intern_text(&builds[side].paths, id);

			if (!builds[side].located.at[id].stayed && can_move(path))
				VEC_PUSH(s.waiting, (struct file){ path, path, side, id });
		}
	}
	for (size_t components = 1; components <= COMPONENTS_MAX && s.waiting.len > 0; components++)
		pair_by_ending(&s, components);
	free(s.waiting.at);
	intern_free(&s.directories);
	pairs_free(&s.numbers);
	return s.moves;
}
