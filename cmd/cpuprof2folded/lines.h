/*
 * --lines. A node's ticks tell only in what proportions its lines ran. So its samples go to a
 * stand-in, whose weight is shared out among the lines when all of it is known.
 */
#ifndef CPUPROF2FOLDED_LINES_H
#define CPUPROF2FOLDED_LINES_H

#include "common/convert/stacks.h"

struct line_share {
	uint32_t label, hits;
};

struct stand_in {
	uint32_t label;    /* The function's own. */
	size_t first, len; /* Its shares. */
};

/* Empty when zeroed. */
struct lines {
	VEC(struct line_share) shares;
	VEC(struct stand_in) stand_ins;
	struct ids stand_in_of; /* By label. */
};

/* Returns a label that stands for the shares which were pushed since the last call. */
uint32_t lines_stand_in(struct lines *l, struct stacks *stacks, uint32_t function);
/* Shares out the weight of every stand-in, and frees the lines. */
void lines_finish(struct lines *l, struct stacks *stacks);

#endif
