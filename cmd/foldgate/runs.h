/* The runs of both sides, read from the operands. */
#ifndef FOLDGATE_RUNS_H
#define FOLDGATE_RUNS_H

#include "common/base/pattern.h"
#include "common/pair/lineage.h"
#include "common/pair/run_weights.h"

/* Add to the first member, and zero the rest. */
struct runs {
	struct patterns ignore; /* A stack that holds such a function is given no weight. */

	struct comparison comparison;
	size_t count;
	bool nested[COLUMNS];        /* Some run is a directory. */
	struct count whole[COLUMNS]; /* Of a mean run, with what is ignored. */
	struct lineage lineage;
	struct run_weights weights; /* By function. */
	struct count *totals;       /* By run. */
};

/* Reads every run strictly. Each of the two operands is a run, or a directory of them. */
void runs_read(struct runs *r, struct options *o);
/* Sets the mean of each side, from a weight for each run. */
void runs_means(const struct runs *r, const struct count *weights, struct count *means);
void runs_free(struct runs *r);

static inline size_t
runs_side(const struct runs *r, size_t run)
{
	return run < r->comparison.n[BEFORE] ? BEFORE : AFTER;
}

#endif
