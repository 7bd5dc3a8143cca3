/* --hot-lines. Each function's self weight is shared out by the ticks of all its nodes. */
#ifndef CPUPROF2FOLDED_HOT_LINES_H
#define CPUPROF2FOLDED_HOT_LINES_H

#include "common/convert/stacks.h"

/* Empty when zeroed. */
struct line_hits {
	struct pairs places; /* A function's label, and a line. */
	VEC(uint64_t) hits;
};

void hot_lines_hit(struct line_hits *h, uint32_t label, uint32_t line, uint32_t hits);
/* Appends the comments, once the stacks have their weights, and frees the hits. */
void hot_lines_describe(struct line_hits *h, const struct stacks *stacks, struct buf *out);

#endif
