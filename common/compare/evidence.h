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

/* Empty when zeroed. */
struct evidence {
	uint32_t *place; /* By label: its place among those that were tested, or NONE. */
	struct result
	    *heavier[COLUMNS]; /* For that side being so: by place, and then by quantity. */
	size_t tested;         /* How many distinct rows could have grown. */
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
struct evidence evidence_gather(const struct evidence_query *query);
struct result evidence_of(
    const struct evidence *e, uint32_t label, enum quantity q, size_t heavier);
void evidence_free(struct evidence *e);
/* Roughly how many runs a side would confirm a growth of this effect. */
double evidence_runs_needed(const struct evidence *e, double effect, double alpha);

#endif
