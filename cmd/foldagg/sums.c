#include "cmd/foldagg/sums.h"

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
		neighbours_add(&s->neighbours, &s->splitter, &s->grouping, line->count, running);
}

struct rows
sums_finish(struct sums *s, bool by_total)
{
	patterns_warn_unmatched(&s->leaves.wanted);
	if (grouping_warn_unmatched(&s->grouping) && s->splitter.stack.len == 0 &&
	    s->by_key.len > 0)
		diag_warn("without -t, buckets are tried only on the last frame of each stack");
	if (s->neighbours.side != NEIGHBOURS_NONE)
		return neighbours_finish(&s->neighbours, &s->grouping.keys, s->total);
	tally_pop_to(&s->by_key, 0, s->total);
	return rows_of(&s->by_key, &s->grouping.keys, by_total);
}

void
sums_free(struct sums *s)
{
	grouping_free(&s->grouping);
	leaves_free(&s->leaves);
	neighbours_free(&s->neighbours);
	tally_free(&s->by_key);
	splitter_free(&s->splitter);
}
