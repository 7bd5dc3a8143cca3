/* How surely each function grew, beyond the machine's speed and the spread between runs. */
#ifndef FOLDGATE_EVIDENCE_H
#define FOLDGATE_EVIDENCE_H

#include "cmd/foldgate/runs.h"

/* What the test made of one quantity. */
struct result {
	double p;      /* 1 if it was not tested, or did not grow by enough. */
	double effect; /* The growth, in standard deviations between runs. */
};

struct function_results {
	struct result own;
	struct result total; /* The clearest of the total and the call paths that end in it. */
};

struct evidence {
	double *slowness;                   /* Of the machine, by run. */
	struct function_results *functions; /* By label. */
	struct result whole;
	size_t tested;
	/* The least growth of the whole that would most likely be confirmed. It may be infinite. */
	double detectable;
};

/* A growth under the least does not count. */
struct evidence evidence_gather(const struct runs *r, double least, double alpha);
/* For counts that have no noise: every p is 0. */
struct evidence evidence_of_exact_counts(const struct runs *r);
/* Roughly how many runs a side would confirm a growth of this effect. */
double evidence_runs_needed(const struct evidence *e, double effect, double alpha);
void evidence_free(struct evidence *e);

#endif
