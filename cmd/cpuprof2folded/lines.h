/*
 * A node's ticks tell only in what proportions its lines ran. So for --lines its samples go to a
 * stand-in, whose weight is shared out among the lines when all of it is known. For --hot-lines,
 * each function's self weight is shared out by the ticks of all its nodes.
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

/* Empty when zeroed. */
struct line_hits {
	struct pairs places; /* A function's label, and a line. */
	VEC(uint64_t) hits;
};

void hot_lines_hit(struct line_hits *h, uint32_t label, uint32_t line, uint32_t hits);
/* Appends the comments, once the stacks have their weights, and frees the hits. */
void hot_lines_describe(struct line_hits *h, const struct stacks *stacks, struct buf *out);

#endif
