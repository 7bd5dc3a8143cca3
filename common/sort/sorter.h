/* Sorts and sums any number of lines in bounded memory. */
#ifndef COMMON_SORT_SORTER_H
#define COMMON_SORT_SORTER_H

#include "common/folded/line.h"

struct sorter_options {
	size_t memory;         /* Past this many bytes, spill. */
	const char *directory; /* Borrowed. NULL for the usual one. */
};

struct sorter;

struct sorter *sorter_open(const struct sorter_options *options);
/*
 * The line's order and shared length must refer to the line added before it, unless the order is
 * -1. The sorter is untyped so that this function suits read_files.
 */
void sorter_add(void *sorter, const struct line *line);
/* Gives the sum of a column, or exits if that is past the limit. */
struct count sorter_total(const struct sorter *c, size_t column);
/*
 * Ends the input, and returns each stack once, in order. No bad input can fail the stream.
 * Closing it frees the sorter.
 */
struct stream *sorter_finish(struct sorter *c);
/* Writes a stream as folded text, and closes it. */
void sorter_write(struct stream *lines, size_t columns);

#endif
