/* What one sample weighs, and so how far two recordings of one program can differ. */
#ifndef COMMON_COMPARE_SAMPLING_H
#define COMMON_COMPARE_SAMPLING_H

#include "common/compare/comparison.h"
#include "common/match/lineage.h"

struct sampling {
	struct amounts sample; /* What one adds to a side's mean, or 0 if the counts are exact. */
	bool is_guess;         /* No header told it. */
};

/* What one sample adds to a side's total, which is a mean of runs; or 0 if the header cannot tell.
 */
double sampling_weight(const struct header *h, size_t side, struct count total, size_t runs);
struct sampling sampling_of(const struct comparison *c, const struct header *h);
/* Whether two mean weights, of a profile with that total, differ by more than sampling explains. */
bool sampling_is_beyond_error(const struct sampling *s, struct amounts means, double total);

#endif
