/* Decides which is which among the functions of one group of files. */
#ifndef COMMON_PAIR_NAMESAKES_H
#define COMMON_PAIR_NAMESAKES_H

#include "common/folded/frame.h"
#include "common/folded/line.h"

struct function {
	struct frame frame;
	uint32_t side, id;
	uint32_t file, group; /* NONE for a frame with no path. */
	uint32_t stable_name;

	/* The outcome: it is spelled as this function of the second side, or as itself if NULL. */
	const struct function *partner;
	bool merged;  /* It shares the partner with its namesakes, so has no position. */
	bool renamed; /* And their generated suffixes differ. */
};

/* Sorts the functions, and sets their outcomes. */
void namesakes_solve(struct function *all, size_t n);

#endif
