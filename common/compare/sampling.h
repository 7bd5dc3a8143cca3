/* What one sample weighs, and so how far two recordings of one program can differ. */
#ifndef COMMON_COMPARE_SAMPLING_H
#define COMMON_COMPARE_SAMPLING_H

#include "common/match/lineage.h"
#include "common/profile/profile.h"

struct sampling {
	struct amounts sample; /* What one adds to a side's mean, or 0 if the counts are exact. */
	bool is_guess;         /* No header told it. */
};

/* What one sample adds to a side's mean total, or 0 if the header cannot tell. */
double sampling_weight(const struct profile *p, size_t side);
struct sampling sampling_of(const struct profile *p);
/* Guesses from the stacks what no header told. Returns false if the counts seem to be exact. */
bool sampling_complete(struct sampling *s, const struct profile *p);
/* The least sum over each side's runs that the other side could not miss by luck. */
struct amounts sampling_least_telling(const struct sampling *s, const struct profile *p);
/* Whether two mean weights differ by more than the luck of a few samples. */
bool sampling_is_beyond_luck(const struct sampling *s, struct amounts means);
/* Likewise where no test follows, and so with far more caution. The total is the profile's. */
bool sampling_is_beyond_error(const struct sampling *s, struct amounts means, double total);
/* Exits if the runs count samples, and those of one side were all taken at a higher rate. */
void sampling_check_rates(enum unit unit, const struct run *runs, size_t n);

#endif
