/* The "mappings" of a source map, decoded. All positions count from 0. */
#ifndef FOLDMAP_SEGMENTS_H
#define FOLDMAP_SEGMENTS_H

#include "common/base/text.h"

struct segment {
	uint32_t line, column; /* In the generated file. */
	uint32_t source;       /* NONE where the generated code has no origin. */
	uint32_t source_line, source_column;
	uint32_t name; /* Or NONE. */
};

struct segments {
	struct segment *at;
	size_t len, cap;
};

/* Appends the segments. Returns NULL, or what is wrong and at which of the text's bytes. */
const char *segments_decode(struct segments *all, struct text mappings, size_t *offset);
/* Sorts those from first on by generated position, keeping the order of equal ones. */
void segments_sort(struct segments *all, size_t first);
/* Returns the last segment at or before a column on the same line, or NULL. */
const struct segment *segments_find(const struct segments *all, uint32_t line, uint32_t column);

static inline int
segment_compare(const struct segment *a, const struct segment *b)
{
	return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->column, b->column);
}

#endif
