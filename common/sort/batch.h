/* Unsorted lines, few enough to be sorted within the processor's cache. */
#ifndef COMMON_SORT_BATCH_H
#define COMMON_SORT_BATCH_H

#include "common/sort/packed_lines.h"

struct batch_item {
	uint64_t code;
	uint32_t offset, len; /* The stack, in the batch's bytes. Its counts come just before. */
};

/* Empty when zeroed. */
struct batch {
	struct buf bytes;
	VEC(struct batch_item) items, spare;
};

void batch_add(struct batch *batch, const struct line *line);
size_t batch_memory(const struct batch *batch);
/* Moves the lines to a piece, sorted and summed. The place is for an error. */
void batch_drain(struct batch *batch, struct packed_lines *piece, struct place place);
void batch_free(struct batch *batch);

#endif
