/* The two sides of a profile, with their functions paired. See foldtools(7). */
#ifndef COMMON_COMPARE_COMPARISON_H
#define COMMON_COMPARE_COMPARISON_H

#include "common/base/pattern.h"
#include "common/compare/sampling.h"
#include "common/frame/level.h"
#include "common/match/renames.h"
#include "common/profile/profile.h"

struct comparison {
	struct profile *profile; /* Borrowed. Its frames are the paired functions. */
	struct renames renames;
	struct intern names; /* The functions before any was renamed, by which those go. */
	struct sampling sampling;
	bool has_ignored;
	struct count with_ignored[COLUMNS]; /* The mean totals, before any stack was ignored. */
	/* The runs are rounds: each has its partner at the same place in the other side. */
	bool paired;
	/* By run: how much weight it gave to the same work, where the mean base run gave 1. */
	double *paces;
	/* Enough of the program is unchanged to tell it. Otherwise each pace is 1. */
	bool has_pace;
};

/*
 * Pairs the sides of a profile, orders its runs by their content, takes the weight from the stacks
 * that are to be ignored, and warns if the sides seem unfit to compare at that level. The sides of
 * a diff are spelled alike already. The patterns may be NULL.
 */
struct comparison comparison_make(
    struct profile *p, bool is_diff, enum level level, struct patterns *ignore);
void comparison_free(struct comparison *c);

#endif
