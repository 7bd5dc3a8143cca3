#include "common/base/mem.h"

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

void *
mem_grow(void *old, size_t *cap, size_t need, size_t size)
{
	const size_t doubled = *cap <= SIZE_MAX / 2 ? *cap * 2 : need;

	*cap = MAX(MAX(need, doubled), 8);
	return mem_resize(old, *cap, size);
}
