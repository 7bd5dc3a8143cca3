/* How surely the whole program changed: Student's t on the totals of the runs. See foldgate(1). */
#ifndef COMMON_COMPARE_TOTAL_H
#define COMMON_COMPARE_TOTAL_H

#include "common/compare/evidence.h"

/* Changes are fractions of the base. */
struct total {
	bool is_cpu_time; /* The runs' CPU times were used, in place of the sums of their stacks. */
	struct amounts means; /* Of what was used. */
	double change;
	double low, high; /* The interval, at 1 - alpha. Infinite if the runs cannot bound it. */
	struct result
	    heavier[COLUMNS]; /* For each side being the heavier, by more than the margin. */
	/* The least growth that would most likely be confirmed. It may be infinite. */
	double detectable;
};

struct total total_judge(const struct comparison *c, double margin, double alpha);

#endif
