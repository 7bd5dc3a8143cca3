/* Unsorted lines, few enough to be sorted within the processor's cache. */
#ifndef COMMON_SORT_BATCH_H
#define COMMON_SORT_BATCH_H

#include "common/sort/packed_lines.h"

struct block_item {
	uint64_t code;
	uint32_t offset, len; /* The stack, in the block's bytes. Its counts come just before. */
};

/* Empty when zeroed. */
struct block {
	struct buf bytes;
	VEC(struct block_item) items, spare;
};

void block_add(struct block *block, const struct line *line);
size_t block_memory(const struct block *block);
/* Moves the lines to a run, sorted and summed. The place is for an error. */
void block_drain(struct block *block, struct run *run, struct place place);
void block_free(struct block *block);

#endif
