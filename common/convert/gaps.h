/* The gaps between samples. Most are alike, so each length is kept once, with a tally. */
#ifndef COMMON_CONVERT_GAPS_H
#define COMMON_CONVERT_GAPS_H

#include "common/base/intern.h"

/* Empty when zeroed. */
struct gaps {
	struct pairs lengths; /* Their halves. */
	VEC(uint64_t) tallies;
	uint64_t n;
};

void gaps_add(struct gaps *g, uint64_t length, uint64_t times);
void gaps_add_all(struct gaps *g, const struct gaps *more);
/* The lower of two in the middle. With no gaps, returns the other argument. */
uint64_t gaps_median(const struct gaps *g, uint64_t otherwise);
/* Leaves the gaps empty and usable. */
void gaps_free(struct gaps *g);

#endif
