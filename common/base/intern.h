/* Tables that number distinct values from 0, in order of arrival. Both are empty when zeroed. */
#ifndef COMMON_BASE_INTERN_H
#define COMMON_BASE_INTERN_H

#include "common/base/array.h"
#include "common/base/text.h"

struct intern_slot {
	uint32_t hash, id_plus_one;
};

/* Byte strings. */
struct intern {
	struct buf bytes;
	VEC(size_t) ends;
	struct intern_slot *slots;
	size_t size;
};

/* The text must not lie in the table itself. */
uint32_t intern_add(struct intern *table, struct text t);
/* Returns NONE for a text that was never added. */
uint32_t intern_find(const struct intern *table, struct text t);
uint32_t intern_hash(struct text t);
size_t intern_memory(const struct intern *table);
/* Returns every id, ordered by its text. The caller frees the array. */
uint32_t *intern_sorted(const struct intern *table);
/* Leaves the table empty and usable. */
void intern_free(struct intern *table);

static inline uint32_t
intern_count(const struct intern *table)
{
	return (uint32_t)table->ends.len;
}

/* The text is followed by a NUL, and valid until the next addition. */
static inline struct text
intern_text(const struct intern *table, uint32_t id)
{
	const size_t start = id > 0 ? table->ends.at[id - 1] : 0;

	return (struct text){ table->bytes.at + start, table->ends.at[id] - start - 1 };
}

struct pair {
	uint32_t first, second;
};

/* Pairs of ids: an edge's ends, or a tree node's parent and label. */
struct pairs {
	struct pair *at;
	size_t len, cap;
	uint32_t *slots;
	size_t size;
};

uint32_t pairs_add(struct pairs *table, uint32_t first, uint32_t second);
uint32_t pairs_find(const struct pairs *table, uint32_t first, uint32_t second);
/* Empties the table, and keeps its memory if that is little. */
void pairs_clear(struct pairs *table);
/* Leaves the table empty and usable. */
void pairs_free(struct pairs *table);

#endif
