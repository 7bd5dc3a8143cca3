/*
 * A file name alone proves little: a/index.js may be sampled only before, and b/index.js only
 * after. So namesakes vote for the move that would explain them, which is what remains of their
 * paths without the common ending. Moves are accepted, best supported first, unless they
 * contradict what is known.
 */
#include "common/pair/directory_moves.h"

#include "common/base/compare.h"
#include "common/folded/package.h"
#include "common/folded/path.h"

enum { COMBINATIONS_MAX = 64, ROUNDS_MAX = 32 };
/* Marks on a directory. The first two kinds are shifted by the side. */
enum { HOLDS_FILES = 1, HAS_MOVED = 4, HOLDS_UNMOVED_CODE = 16 };

struct candidate {
	struct move move;
	struct text from, to;
	size_t votes, depth;
};

struct ballot {
	struct pairs moves;
	VEC(struct candidate) candidates;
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

static uint32_t
mark(struct moves *m, struct text directory, unsigned marks)
{
	const uint32_t id = intern_add(&m->directories, directory);

	VEC_EXTEND(m->marks, (size_t)id + 1);
	m->marks.at[id] |= (uint8_t)marks;
	return id;
}

static bool
is_marked(const struct moves *m, struct text directory, unsigned marks)
{
	const uint32_t id = intern_find(&m->directories, directory);

	return id != NONE && (m->marks.at[id] & marks) != 0;
}

/* Whether the path's first bytes are a directory above it, and not absurdly far down. */
static bool
is_ancestor(struct text path, size_t len)
{
	return len > 0 ? path.ptr[len - 1] == '/' && len <= PATH_BYTES_MAX : is_relative(path);
}

static void
mark_ancestors(struct moves *m, struct text path, unsigned marks)
{
	for (size_t len = 0; len < path.len; len++)
		if (is_ancestor(path, len))
			(void)mark(m, text_slice(path, 0, len), marks);
}

static bool
is_within_marked(const struct moves *m, struct text directory, unsigned marks)
{
	for (size_t len = 0; len <= directory.len; len++)
		if (is_ancestor(directory, len) &&
		    is_marked(m, text_slice(directory, 0, len), marks))
			return true;
	return false;
}

static void
join(struct moves *m, uint32_t before, uint32_t after)
{
	if (after == NONE || m->located[AFTER].at[after].partner != NONE)
		return;
	m->located[BEFORE].at[before].partner = after;
	m->located[AFTER].at[after].partner = before;
}

static void
vote(struct moves *m, struct ballot *ballot, uint32_t before, uint32_t after)
{
	const struct text a = intern_text(&m->paths[BEFORE], before),
			  b = intern_text(&m->paths[AFTER], after);
	size_t n = 1;

	while (path_tail(a, n).len < a.len && path_tail(b, n).len < b.len && n < ROUNDS_MAX &&
	    text_equal(path_tail(a, n + 1), path_tail(b, n + 1)))
		n++;
	/* A package's file moves only with its package. */
	for (size_t side = 0; side < COLUMNS; side++) {
		const struct text raw = m->located[side].at[side == BEFORE ? before : after].raw;

		if (!package_is_app(raw) && package_is_app(path_tail(raw, n)))
			return;
	}
	const size_t ending = path_tail(a, n).len;
	const struct text from = text_slice(a, 0, a.len - ending),
			  to = text_slice(b, 0, b.len - ending);
	const struct move move = { mark(m, from, 0), mark(m, to, 0), after };
	const uint32_t id = pairs_add(&ballot->moves, move.from, move.to);

	if (id == ballot->candidates.len)
		VEC_PUSH(ballot->candidates,
		    (struct candidate){
			move, from, to, 0, text_count(from, '/') + text_count(to, '/') });
	ballot->candidates.at[id].votes++;
}

struct voter {
	struct text ending;
	uint32_t side, path;
};

static int
by_ending(const void *left, const void *right)
{
	const struct voter *a = left, *b = right;
	const int order = text_compare(a->ending, b->ending);

	return order != 0        ? order
	    : a->side != b->side ? ORDER(a->side, b->side)
				 : ORDER(a->path, b->path);
}

/* Lets each small group with equal endings vote, and returns how many voters are left over. */
static size_t
vote_in_groups(struct moves *m, struct ballot *ballot, struct voter *voters, size_t n)
{
	size_t left = 0;

	mem_sort(voters, n, sizeof(*voters), by_ending);
	for (size_t first = 0, end = 0; first < n; first = end) {
		size_t middle = first;

		for (; end < n && text_equal(voters[end].ending, voters[first].ending); end++)
			middle += voters[end].side == BEFORE;
		if ((uint64_t)(middle - first) * (end - middle) > COMBINATIONS_MAX) {
			memmove(voters + left, voters + first, (end - first) * sizeof(*voters));
			left += end - first;
			continue;
		}
		for (size_t a = first; a < middle; a++)
			for (size_t b = middle; b < end; b++)
				vote(m, ballot, voters[a].path, voters[b].path);
	}
	return left;
}

static void
collect_votes(struct moves *m, struct ballot *ballot)
{
	VEC(struct voter) voters = { 0 };

	for (uint32_t side = 0; side < COLUMNS; side++) {
		for (uint32_t i = 0; i < m->located[side].len; i++) {
			const struct text path = intern_text(&m->paths[side], i);

			/* A runtime's own modules, such as node:fs, have nowhere to move. */
			if (m->located[side].at[i].partner == NONE &&
			    (!path_has_scheme(path) || text_has(path, TEXT("://"))))
				VEC_PUSH(voters, (struct voter){ path, side, i });
		}
	}
	for (size_t n = 1; n <= ROUNDS_MAX && voters.len > 0; n++) {
		for (size_t i = 0; i < voters.len; i++)
			voters.at[i].ending = path_tail(
			    intern_text(&m->paths[voters.at[i].side], voters.at[i].path), n);
		voters.len = vote_in_groups(m, ballot, voters.at, voters.len);
	}
	free(voters.at);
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
is_plausible(const struct moves *m, const struct candidate *c)
{
	const struct text shared =
	    path_directory(text_slice(c->from, 0, text_common(c->from, c->to)));

	if (is_within_marked(m, c->from, HAS_MOVED << BEFORE) ||
	    is_within_marked(m, c->to, HAS_MOVED << AFTER))
		return false;
	/* A directory that moved is gone from its old place, unless one place holds the other. */
	if (shared.len < c->from.len && shared.len < c->to.len &&
	    (is_marked(m, c->from, HOLDS_FILES << AFTER) ||
		is_marked(m, c->to, HOLDS_FILES << BEFORE)))
		return false;
	/* Beside code that stayed where it was, one pair of namesakes is a coincidence. */
	return c->votes > 1 || TEXT_IS(shared, "/") || !is_under(c->from, shared) ||
	    !is_under(c->to, shared) || !is_marked(m, shared, HOLDS_UNMOVED_CODE) ||
	    differ_in_numbers_only(c->from, c->to);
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

static void
accept_move(struct moves *m, const struct candidate *c)
{
	const struct search search = { &m->paths[BEFORE], c->from };
	const size_t n = m->located[BEFORE].len;
	struct buf moved = { 0 };

	m->marks.at[c->move.from] |= HAS_MOVED << BEFORE;
	m->marks.at[c->move.to] |= HAS_MOVED << AFTER;
	VEC_PUSH(m->accepted, c->move);
	for (size_t k = mem_search(m->sorted, n, sizeof(*m->sorted), &search, precedes_directory);
	     k < n; k++) {
		const uint32_t i = m->sorted[k];
		const struct text path = intern_text(&m->paths[BEFORE], i);

		if (!text_starts(path, c->from))
			break;
		if (m->located[BEFORE].at[i].partner != NONE || !is_under(path, c->from))
			continue;
		buf_set(&moved, c->to);
		buf_add(&moved, text_from(path, c->from.len));
		join(m, i, intern_find(&m->paths[AFTER], buf_text(&moved)));
	}
	free(moved.at);
}

static int
by_merit(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	return a->votes != b->votes ? ORDER(b->votes, a->votes) : ORDER(a->depth, b->depth);
}

static int
by_merit_then_text(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;
	int order = by_merit(a, b);

	if (order == 0)
		order = text_compare(a->from, b->from);
	return order != 0 ? order : text_compare(a->to, b->to);
}

/* Equally good candidates that claim the same directory cancel each other. */
static void
elect(struct moves *m, struct candidate *all, size_t n)
{
	uint32_t *claims = mem_zeroed(m->marks.len * COLUMNS, sizeof(*claims));

	mem_sort(all, n, sizeof(*all), by_merit_then_text);
	for (size_t first = 0, end = 0; first < n; first = end) {
		for (; end < n && by_merit(&all[first], &all[end]) == 0; end++) {
			const bool plausible = is_plausible(m, &all[end]);

			claims[(size_t)all[end].move.from * COLUMNS + BEFORE] += plausible;
			claims[(size_t)all[end].move.to * COLUMNS + AFTER] += plausible;
		}
		for (size_t i = first; i < end; i++)
			if (claims[(size_t)all[i].move.from * COLUMNS + BEFORE] == 1 &&
			    claims[(size_t)all[i].move.to * COLUMNS + AFTER] == 1 &&
			    is_plausible(m, &all[i]))
				accept_move(m, &all[i]);
	}
	free(claims);
}

void
moves_solve(struct moves *m)
{
	struct ballot ballot = { 0 };

	for (unsigned side = 0; side < COLUMNS; side++)
		for (uint32_t i = 0; i < m->located[side].len; i++)
			mark_ancestors(
			    m, intern_text(&m->paths[side], i), (unsigned)HOLDS_FILES << side);
	for (uint32_t i = 0; i < m->located[BEFORE].len; i++) {
		const struct text path = intern_text(&m->paths[BEFORE], i);

		join(m, i, intern_find(&m->paths[AFTER], path));
		if (m->located[BEFORE].at[i].partner != NONE &&
		    package_is_app(m->located[BEFORE].at[i].raw))
			mark_ancestors(m, path, HOLDS_UNMOVED_CODE);
	}
	m->sorted = intern_sorted(&m->paths[BEFORE]);
	collect_votes(m, &ballot);
	elect(m, ballot.candidates.at, ballot.candidates.len);
	pairs_free(&ballot.moves);
	free(ballot.candidates.at);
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
	const struct text stable = intern_text(&m->paths[BEFORE], path);
	const size_t start = out->len;

	for (size_t i = 0; i < m->accepted.len; i++) {
		const struct move *move = &m->accepted.at[i];
		const struct text from = intern_text(&m->directories, move->from),
				  to = intern_text(&m->directories, move->to);

		if (!is_under(stable, from))
			continue;
		buf_add(out, to);
		buf_add(out, text_from(stable, from.len));
		const bool taken =
		    intern_find(&m->paths[AFTER], text_from(buf_text(out), start)) != NONE;
		out->len = start;
		if (!taken) {
			buf_add(out, head_like(m->located[AFTER].at[move->example].raw, to));
			buf_add(out, text_from(raw, head_like(raw, from).len));
		}
		return;
	}
}

void
moves_free(struct moves *m)
{
	for (size_t side = 0; side < COLUMNS; side++) {
		intern_free(&m->paths[side]);
		free(m->located[side].at);
	}
	free(m->sorted);
	intern_free(&m->directories);
	free(m->marks.at);
	free(m->accepted.at);
}
