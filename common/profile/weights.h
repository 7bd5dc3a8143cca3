/* Self and total weights by number, and their ranking. */
#ifndef COMMON_PROFILE_WEIGHTS_H
#define COMMON_PROFILE_WEIGHTS_H

#include "common/base/intern.h"
#include "common/folded/line.h"

struct weights {
	struct count self[COLUMNS], total[COLUMNS];
};

/* Where a number first appears in the current stack, and the running sum at that time. */
struct opening {
	struct count running[COLUMNS];
	uint32_t id, depth;
};

/*
 * Empty when zeroed. A total is how far the running sum advanced while the number was in the
 * stack at all, so recursion counts once, and frames that stay from line to line cost nothing.
 */
struct tally {
	struct weights *at;
	size_t len, cap;
	VEC(bool) is_open;            /* By number: whether it is in the current stack. */
	VEC(struct opening) openings; /* Outermost first. */
};

/* The depth must be greater than that of anything pushed and not yet popped. */
static inline void
tally_push(struct tally *t, uint32_t id, size_t depth, const struct count *running)
{
	if (id >= t->is_open.len) {
		VEC_EXTEND(*t, (size_t)id + 1);
		VEC_EXTEND(t->is_open, (size_t)id + 1);
	}
	VEC_RESERVE(t->openings, t->openings.len + 1);
	t->openings.at[t->openings.len] =
	    (struct opening){ { running[BEFORE], running[AFTER] }, id, (uint32_t)depth };
	t->openings.len += !t->is_open.at[id];
	t->is_open.at[id] = true;
}

static inline void
tally_pop_to(struct tally *t, size_t depth, const struct count *running)
{
	const bool has_after = !count_is_zero(running[AFTER]);

	for (; t->openings.len > 0 && VEC_LAST(t->openings).depth >= depth; t->openings.len--) {
		const struct opening *o = &VEC_LAST(t->openings);
		struct count *total = t->at[o->id].total;

		t->is_open.at[o->id] = false;
		total[BEFORE] =
		    count_plus(total[BEFORE], count_minus(running[BEFORE], o->running[BEFORE]));
		if (has_after)
			total[AFTER] = count_plus(
			    total[AFTER], count_minus(running[AFTER], o->running[AFTER]));
	}
}

static inline void
tally_add_self(struct tally *t, uint32_t id, const struct count *counts)
{
	if (id == NONE)
		return;
	VEC_EXTEND(*t, (size_t)id + 1);
	counts_add(t->at[id].self, counts);
}

/*
 * Adds a stack of frames, which keeps so many of the one before, by the number that each maps to.
 * The running sum is of the stacks before.
 */
void tally_add_stack(struct tally *t, const uint32_t *id_of_frame, const struct ids *frames,
    size_t kept, const struct count *counts, const struct count *running);
void tally_free(struct tally *t);

/* How heavy a pair of counts is. With one count the other is 0, so this serves for both. */
static inline struct count
heaviness(const struct count *counts)
{
	return count_distance(counts[BEFORE], counts[AFTER]);
}

static inline bool
has_weight(const struct count *counts)
{
	return !count_is_zero(counts[BEFORE]) || !count_is_zero(counts[AFTER]);
}

struct row {
	struct text key;
	const struct weights *weights;
	struct count heaviness;
	uint32_t id;
};

struct rows {
	struct row *at;
	size_t len, cap;
};

/* Returns a row for each key, in no order, borrowing from both arguments. The caller frees it. */
struct rows rows_of(const struct tally *t, const struct intern *keys, bool by_total);
void rows_drop_weightless(struct rows *rows, bool by_total);
/* Heaviest first. Ties break by key. */
void rows_rank(struct rows *rows);
void rows_sort_by_key(struct rows *rows);

#endif
