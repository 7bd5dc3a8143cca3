/* Merging of sorted streams. */
#ifndef COMMON_SORT_MERGE_H
#define COMMON_SORT_MERGE_H

#include "common/folded/line.h"

/*
 * Returns a stream with each stack of the inputs once, in order, with its counts summed. It
 * owns the inputs, though not the array.
 */
struct stream *merge_open(struct stream *const *inputs, size_t n);

#endif
