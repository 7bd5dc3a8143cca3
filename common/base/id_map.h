/* Remembers an id for each of some dense numbers. Empty when zeroed. */
#ifndef COMMON_BASE_ID_MAP_H
#define COMMON_BASE_ID_MAP_H

#include "common/base/array.h"

/* Returns NONE for a number that has no id yet. */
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

#endif
