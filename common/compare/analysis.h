/* What the runs of a comparison show of each function, from which changes.c makes the verdict. */
#ifndef COMMON_COMPARE_ANALYSIS_H
#define COMMON_COMPARE_ANALYSIS_H

#include "common/compare/changes.h"

struct analysis {
	struct comparison *comparison;
	const struct intern *keys;
	struct changes *changes;
	double alpha;
	struct lineage lineage;
	struct amounts *self;     /* By node, in a mean run at an equal pace. */
	struct quantities *means; /* By key, likewise. */
	struct amounts *own;      /* By key: its mean own weight, as it was measured. */
	struct evidence evidence;
};

/* What a function must show to be named: a p of at most this, or else a growth of this much. */
struct bar {
	double p, amount;
};

/* The changes must have their method and their whole. This sets their means. */
struct analysis analysis_start(struct comparison *c, const struct intern *keys, struct changes *ch);
/* Tests the functions at the paces that the runs have now. It must come before what follows. */
void analysis_test(struct analysis *t);
/* Whether one side is the heavier by the threshold, as it was measured and not only at a pace. */
bool analysis_differ(const struct analysis *t, const struct count *means, size_t heavier);
/*
 * Returns the functions at which one side's excess enters, in order; or none, if a bar below
 * alpha's lets no more through than that does. The caller frees them.
 */
struct findings analysis_find(const struct analysis *t, size_t heavier, struct bar bar);
struct change analysis_change(const struct analysis *t, uint32_t key);
void analysis_free(struct analysis *t);

/* For sorting findings into the order of blame. */
int findings_compare(const void *left, const void *right);

#endif
