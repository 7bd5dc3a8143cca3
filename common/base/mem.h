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
/* Even 0 may not be added to the null pointer of an empty array. */
#define VEC_END(v) ((v).len > 0 ? (v).at + (v).len : (v).at)
#define VEC_LAST(v) ((v).at[(v).len - 1])
#define VEC_FREE(v) (free((v).at), (v).at = NULL, (void)((v).len = (v).cap = 0))

void *mem_zeroed(size_t n, size_t size) NEVER_NULL;
void *mem_resize(void *old, size_t n, size_t size) NEVER_NULL;
void *mem_grow(void *old, size_t *cap, size_t need, size_t size) NEVER_NULL;

#endif
