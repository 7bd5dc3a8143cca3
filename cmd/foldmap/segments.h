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

/* The first thing wrong with the mappings, and at which of their bytes. */
struct segments_fault {
	const char *cause; /* Or NULL. */
	size_t offset;
	bool lost_rest;
};

/*
 * Appends the segments, giving a bad one no origin or no name. Each number is relative to the one
 * before, so nothing is decoded after one that cannot be read.
 */
struct segments_fault segments_decode(struct segments *all, struct text mappings);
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
