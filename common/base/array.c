#include "common/base/array.h"

#include <string.h>

uint32_t *
array_ids(size_t n)
{
	return memset(mem_resize(NULL, n, sizeof(uint32_t)), 0xff, n * sizeof(uint32_t));
}

void *
array_extend(void *old, size_t *len, size_t *cap, size_t need, size_t size)
{
	char *p = need > *cap ? mem_grow(old, cap, need, size) : old;

	memset(p + *len * size, 0, (need - *len) * size);
	*len = need;
	return p;
}

size_t
array_search(const void *array, size_t n, size_t size, const void *key,
    bool (*is_before)(const void *element, const void *key))
{
	size_t low = 0;

	while (low < n) {
		const size_t middle = low + (n - low) / 2;

		if (is_before((const char *)array + middle * size, key))
			low = middle + 1;
		else
			n = middle;
	}
	return low;
}

void
array_sort(void *array, size_t n, size_t size, int (*compare)(const void *, const void *))
{
	if (n > 1)
		qsort(array, n, size, compare);
}

static int
by_value(const void *a, const void *b)
{
	return ORDER(*(const double *)a, *(const double *)b);
}

void
array_sort_reals(double *array, size_t n)
{
	array_sort(array, n, sizeof(*array), by_value);
}
