/* Allocation that reports failure and exits, and growable arrays. Release with free(). */
#ifndef COMMON_BASE_MEM_H
#define COMMON_BASE_MEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* Gives -1, 0 or 1, as a qsort comparator wants. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define NEVER_NULL __attribute__((returns_nonnull))

/* The 32-bit id that names nothing. */
#define NONE UINT32_MAX

/* An array that is empty when zeroed. Growing it invalidates pointers into it. */
#define VEC(type) \
	struct { \
		type *at; \
		size_t len, cap; \
	}

#define VEC_RESERVE(v, n) \
	((n) > (v).cap ? (void)((v).at = mem_grow((v).at, &(v).cap, (n), sizeof(*(v).at))) \
		       : (void)0)
/* The value must not depend on the array's length. */
#define VEC_PUSH(v, ...) \
	(VEC_RESERVE(v, (v).len + 1), (v).at[(v).len] = (__VA_ARGS__), (void)(v).len++)
/* Lengthens the array to at least n elements; the new ones are zero. */
#define VEC_EXTEND(v, n) \
	((n) > (v).len \
		? (void)((v).at = mem_extend((v).at, &(v).len, &(v).cap, (n), sizeof(*(v).at))) \
		: (void)0)
#define VEC_LAST(v) ((v).at[(v).len - 1])
#define VEC_SORT(v, compare) mem_sort((v).at, (v).len, sizeof(*(v).at), (compare))
#define VEC_SEARCH(v, key, is_before) \
	mem_search((v).at, (v).len, sizeof(*(v).at), (key), (is_before))
#define VEC_FREE(v) (free((v).at), (v).at = NULL, (void)((v).len = (v).cap = 0))

struct ids {
	uint32_t *at;
	size_t len, cap;
};

static inline void
ids_reverse(struct ids *ids)
{
	for (size_t i = 0, k = ids->len; i + 1 < k; i++) {
		const uint32_t first = ids->at[i];

		ids->at[i] = ids->at[--k];
		ids->at[k] = first;
	}
}

void *mem_zeroed(size_t n, size_t size) NEVER_NULL;
void *mem_resize(void *old, size_t n, size_t size) NEVER_NULL;
/* Returns n ids, each NONE. */
uint32_t *mem_ids(size_t n);
void *mem_grow(void *old, size_t *cap, size_t need, size_t size) NEVER_NULL;
void *mem_extend(void *old, size_t *len, size_t *cap, size_t need, size_t size);
/* Returns how many elements of a sorted array come before the key, as the function tells. */
size_t mem_search(const void *array, size_t n, size_t size, const void *key,
    bool (*is_before)(const void *element, const void *key));
/* Like qsort, but an empty array may be NULL. */
void mem_sort(void *array, size_t n, size_t size, int (*compare)(const void *, const void *));

#endif
