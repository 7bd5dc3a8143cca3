/* How surely each function changed, beyond the machine's speed and the spread between runs. */
#ifndef COMMON_COMPARE_EVIDENCE_H
#define COMMON_COMPARE_EVIDENCE_H

#include "common/compare/comparison.h"
#include "common/match/lineage.h"

/* How far an effect must clear the bar to be found four times in five, in standard errors. */
#define POWER_MARGIN 0.84
/*
 * A change must stand clear of this part of the threshold, not just of 0. Most false alarms are
 * small functions that cross the threshold by a hair.
 */
#define HANDICAP (1.0 / 3)

/* What the test made of one quantity. */
struct result {
	double p;      /* 1 if it was not tested, or did not change by enough. */
	double effect; /* The change, in standard deviations between runs. */
};

struct results {
	struct result of[QUANTITIES];
};

/* On whether one side is the heavier. */
struct evidence {
	struct results *of_label;
	size_t tested;
};

struct evidence_query {
	const struct comparison *comparison;
	const struct lineage *lineage;
	const struct quantities *means; /* By label, at an equal pace. */
	double least;                   /* A smaller change does not count. */
	double alpha;
};

/* Whether the test could ever confirm a change with so many runs on each side. */
bool evidence_is_possible(const size_t *n, double alpha);
/* Whether a result is as sure as that chance, or surer. */
bool evidence_confirms(struct result result, double p);
/* Fills in the results that were tested, with the evidence for each side being the heavier. */
void evidence_gather(const struct evidence_query *query, struct evidence *heavier);
/* Roughly how many runs a side would confirm a growth of this effect. */
double evidence_runs_needed(const struct evidence *e, double effect, double alpha);

#endif
