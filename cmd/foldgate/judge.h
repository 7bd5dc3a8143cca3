/* Decides whether the new runs are slower. See foldgate(1) for the method. */
#ifndef FOLDGATE_JUDGE_H
#define FOLDGATE_JUDGE_H

#include "cmd/foldgate/runs.h"

/* Tables show, and trace, no more functions than this. */
#define FINDINGS_SHOWN 20

enum verdict { VERDICT_OK, VERDICT_INCONCLUSIVE, VERDICT_REGRESSION };

struct criteria {
	struct count threshold; /* A percentage of the base total. */
	struct count alpha;
	bool exact;
};

struct finding {
	struct text key;
	size_t row;
	struct count mean[COLUMNS];
	double p;
	double effect; /* The growth, in standard deviations between runs. */
	bool whole;
	struct call_path trail; /* Set by judge_trace. */
};

struct judgement {
	enum verdict verdict;
	/* What was confirmed or, if inconclusive, what was not. The culprit is first. */
	VEC(struct finding) findings;
	/* A side, to confirm the clearest finding; 0 if no number is likely to. */
	size_t runs_needed;
};

/* Exits if there are too few runs for any verdict to be a regression. */
void judge(struct judgement *j, const struct runs *r, const struct criteria *c);
/* Finds the call path of each finding that is shown. */
void judge_trace(struct judgement *j, struct runs *r);

#endif
