/* Self and total weights by number, and their ranking. */
#ifndef COMMON_REPORT_TALLY_H
#define COMMON_REPORT_TALLY_H

#include "common/intern.h"
#include "common/line.h"

struct weights {
	struct count self[COLUMNS], total[COLUMNS];
	uint32_t open; /* How many times it is in the current stack. */
};

/*
 * Empty when zeroed. A total is how far the running sum advanced while the number was in the
 * stack at all, so recursion counts once, and frames that stay from line to line cost nothing.
 */
struct tally {
	struct weights *at;
	size_t len, cap;
	struct ids stack; /* May hold NONE, which counts nowhere. */
};

static inline void
tally_push(struct tally *t, uint32_t id, const struct count *running)
{
	VEC_PUSH(t->stack, id);
	if (id == NONE)
		return;
	VEC_EXTEND(*t, (size_t)id + 1);
	/* This wraps below zero, until the pop adds the later running sum. */
	if (t->at[id].open++ == 0)
		for (size_t i = 0; i < COLUMNS; i++)
			t->at[id].total[i] = count_minus(t->at[id].total[i], running[i]);
}

static inline void
tally_pop_to(struct tally *t, size_t depth, const struct count *running)
{
	while (t->stack.len > depth) {
		const uint32_t id = t->stack.at[--t->stack.len];

		if (id != NONE && --t->at[id].open == 0)
			counts_add(t->at[id].total, running);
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
/* Heaviest first. Ties break by key. */
void rows_rank(struct rows *rows);
void rows_sort_by_key(struct rows *rows);

#endif
