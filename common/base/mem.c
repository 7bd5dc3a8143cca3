#include "common/base/mem.h"

#include <string.h>

#include "common/base/diag.h"

void *
mem_zeroed(size_t n, size_t size)
{
	void *p = calloc(MAX(n, 1), size);

	if (p == NULL)
		die("out of memory");
	return p;
}

void *
mem_resize(void *old, size_t n, size_t size)
{
	void *p = n > SIZE_MAX / size ? NULL : realloc(old, MAX(n, 1) * size);

	if (p == NULL)
		die("out of memory");
	return p;
}

uint32_t *
mem_ids(size_t n)
{
	return memset(mem_resize(NULL, n, sizeof(uint32_t)), 0xff, n * sizeof(uint32_t));
}

void *
mem_grow(void *old, size_t *cap, size_t need, size_t size)
{
	const size_t doubled = *cap <= SIZE_MAX / 2 ? *cap * 2 : need;

	*cap = MAX(MAX(need, doubled), 8);
	return mem_resize(old, *cap, size);
}

void *
mem_extend(void *old, size_t *len, size_t *cap, size_t need, size_t size)
{
	char *p = need > *cap ? mem_grow(old, cap, need, size) : old;

	memset(p + *len * size, 0, (need - *len) * size);
	*len = need;
	return p;
}

size_t
mem_search(const void *array, size_t n, size_t size, const void *key,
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
mem_sort(void *array, size_t n, size_t size, int (*compare)(const void *, const void *))
{
	if (n > 1)
		qsort(array, n, size, compare);
}
