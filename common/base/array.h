/* Arrays of ids, and sorting, searching and extending any VEC. */
#ifndef COMMON_BASE_ARRAY_H
#define COMMON_BASE_ARRAY_H

#include "common/base/mem.h"

/* The 32-bit id that names nothing. */
#define NONE UINT32_MAX

/* Lengthens the array to at least n elements; the new ones are zero. */
#define VEC_EXTEND(v, n) \
	((n) > (v).len \
		? (void)((v).at = array_extend((v).at, &(v).len, &(v).cap, (n), sizeof(*(v).at))) \
		: (void)0)
#define VEC_SORT(v, compare) array_sort((v).at, (v).len, sizeof(*(v).at), (compare))
#define VEC_SEARCH(v, key, is_before) \
	array_search((v).at, (v).len, sizeof(*(v).at), (key), (is_before))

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

/* Ids can serve as a map from dense numbers. This gives NONE for one that has no id yet. */
static inline uint32_t
id_map_get(const struct ids *map, size_t number)
{
	return number < map->len ? map->at[number] : NONE;
}

/* Returns the id. */
static inline uint32_t
id_map_set(struct ids *map, size_t number, uint32_t id)
{
	while (map->len <= number)
		VEC_PUSH(*map, NONE);
	return map->at[number] = id;
}

/* Returns n ids, each NONE. */
uint32_t *array_ids(size_t n);
void *array_extend(void *old, size_t *len, size_t *cap, size_t need, size_t size);
/* Returns how many elements of a sorted array come before the key, as the function tells. */
size_t array_search(const void *array, size_t n, size_t size, const void *key,
    bool (*is_before)(const void *element, const void *key));
/* Like qsort, but an empty array may be NULL. */
void array_sort(void *array, size_t n, size_t size, int (*compare)(const void *, const void *));
/* Into rising order. */
void array_sort_reals(double *array, size_t n);

#endif
