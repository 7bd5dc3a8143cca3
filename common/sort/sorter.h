/* Sorts and sums any number of lines in bounded memory. */
#ifndef COMMON_SORT_SORTER_H
#define COMMON_SORT_SORTER_H

#include "common/folded/line.h"

struct collector_options {
	size_t memory;         /* Past this many bytes, spill. */
	const char *directory; /* Borrowed. */
};

struct collector;

struct collector *collector_open(const struct collector_options *options);
/*
 * The line's order and shared length must refer to the line added before it, unless the order is
 * -1. The collector is untyped so that this function suits reader_each.
 */
void collector_add(void *collector, const struct line *line);
/* Gives the sum of a column, or exits if that is past the limit. */
struct count collector_total(const struct collector *c, size_t column);
/*
 * Ends the input, and returns each stack once, in order. No bad input can fail the stream.
 * Closing it frees the collector.
 */
struct stream *collector_finish(struct collector *c);
/* Writes a stream as folded text, and closes it. */
void collector_write(struct stream *lines, size_t columns);

#endif
