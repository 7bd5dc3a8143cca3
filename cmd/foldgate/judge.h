/* Decides whether the new runs are slower, and names the cause. See foldgate(1) for the method. */
#ifndef FOLDGATE_JUDGE_H
#define FOLDGATE_JUDGE_H

#include "cmd/foldgate/runs.h"

enum verdict { VERDICT_OK, VERDICT_INCONCLUSIVE, VERDICT_REGRESSION };

struct criteria {
	struct count threshold; /* A percentage of the base total. */
	struct count alpha;
	bool exact;
};

struct finding {
	struct text key;
	uint32_t node; /* The call path at which the growth enters, or NONE for the whole. */
	bool is_self;  /* Otherwise the means are of the total weight. */
	struct count mean[COLUMNS];
	double p;
	double effect; /* The growth, in standard deviations between runs. */
};

struct judgement {
	enum verdict verdict;
	/* What was confirmed or, if inconclusive, suggested. The culprit is first, and the whole
	 * last. */
	VEC(struct finding) findings;
	/* A side, to confirm the clearest finding; 0 if no number is likely to. */
	size_t runs_needed;
	/* The smallest even slowdown that the runs could show, in percent. It may be infinite. */
	double detectable;
};

/* Exits if there are too few runs for any verdict to be a regression. */
void judge(struct judgement *j, const struct runs *r, const struct criteria *c);

#endif
