#include "cmd/foldagg/sums.h"

#include "common/frame/frame.h"

/* Many leaves can share a key, so beyond this many more leaves than keys they are forgotten. */
enum { SPARE_LEAVES = 1 << 14 };

/* Returns the key of the stack's leaf, or NONE if that is not wanted. */
static uint32_t
leaves_key(struct leaves *l, struct grouping *grouping, struct text stack)
{
	if (l->key_of_frame.len > SPARE_LEAVES + 2 * (size_t)intern_count(&grouping->keys)) {
		intern_free(&l->frames);
		l->key_of_frame.len = 0;
	}
	const uint32_t leaf = intern_add(&l->frames, frame_leaf(stack));
	if (leaf == l->key_of_frame.len) {
		const struct text frame = intern_text(&l->frames, leaf);
		const bool wanted = l->wanted.len == 0 || patterns_match(&l->wanted, frame.ptr);

		VEC_PUSH(l->key_of_frame, wanted ? grouping_key(grouping, frame) : NONE);
	}
	return l->key_of_frame.at[leaf];
}

void
sums_add_self(void *sums, const struct line *line)
{
	struct sums *s = sums;
	const uint32_t key = leaves_key(&s->leaves, &s->grouping, line->stack);

	if (key == NONE)
		return;
	line_add_to(s->total, line);
	tally_add_self(&s->by_key, key, line->count);
}

/* Returns false for a line that --leaf rejects. Otherwise sets the sum of the lines before. */
static inline bool
split(struct sums *s, const struct line *line, struct count *running)
{
	s->shared = MIN(s->shared, line->shared);
	if (s->leaves.wanted.len > 0 && leaves_key(&s->leaves, &s->grouping, line->stack) == NONE)
		return false;
	memcpy(running, s->total, sizeof(s->total));
	line_add_to(s->total, line);
	splitter_split(
	    &s->splitter, &(const struct line){ .stack = line->stack, .shared = s->shared });
	s->shared = SIZE_MAX;
	grouping_add_stack(&s->grouping, &s->splitter);
	return true;
}

void
sums_add_totals(void *sums, const struct line *line)
{
	struct sums *s = sums;
	struct count running[COLUMNS];

	if (split(s, line, running))
		tally_add_stack(&s->by_key, s->grouping.key_of_frame.at, &s->splitter.stack,
		    s->splitter.kept, line->count, running);
}

void
sums_add_neighbours(void *sums, const struct line *line)
{
	struct sums *s = sums;
	struct count running[COLUMNS];

	if (split(s, line, running))
		neighbours_add(&s->neighbours, &s->splitter, &s->grouping, line->count);
}

struct rows
sums_finish(struct sums *s, bool by_total)
{
	patterns_warn_unmatched(&s->leaves.wanted);
	if (grouping_warn_unmatched(&s->grouping) && s->splitter.stack.len == 0 &&
	    s->by_key.len > 0)
		diag_warn("without -t, buckets are tried only on the last frame of each stack");
	tally_pop_to(&s->by_key, 0, s->total);
	const bool edges = s->neighbours.side != NEIGHBOURS_NONE;
	struct rows rows = edges
	    ? neighbours_finish(&s->neighbours, &s->splitter.frames, &s->grouping)
	    : rows_of(&s->by_key, &s->grouping.keys, by_total);

	counts_divide(s->total, s->runs);
	for (struct row *row = rows.at; row < VEC_END(rows); row++) {
		struct weights *w = &(edges ? &s->neighbours.calls : &s->by_key)->at[row->id];

		counts_divide(w->self, s->runs);
		counts_divide(w->total, s->runs);
		row->heaviness = heaviness(by_total || edges ? w->total : w->self);
	}
	return rows;
}

void
sums_free(struct sums *s)
{
	grouping_free(&s->grouping);
	patterns_free(&s->leaves.wanted);
	intern_free(&s->leaves.frames);
	free(s->leaves.key_of_frame.at);
	neighbours_free(&s->neighbours);
	tally_free(&s->by_key);
	splitter_free(&s->splitter);
}
