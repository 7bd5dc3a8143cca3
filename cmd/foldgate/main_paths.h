/* The call paths that hold a good share of the profile, and what they weigh in each run. */
#ifndef FOLDGATE_MAIN_PATHS_H
#define FOLDGATE_MAIN_PATHS_H

#include "cmd/foldgate/runs.h"

/* A path has each function once, however it recurs, and only those that both sides have. */
struct main_paths {
	size_t count, runs;
	/* By path. The first is the empty one, with NONE for both; a parent comes before its child.
	 */
	struct ids labels, parents;
	/*
	 * Each has a row for each path, with a cell for each run: the stacks that are in no longer
	 * main path. The second lacks those in which a function of one side only calls one of both.
	 */
	double *parts, *direct_parts;
};

struct main_paths main_paths_of(const struct runs *r);
/* Sets each path's row to the sum of its own part and those beneath it. */
void main_paths_sum(const struct main_paths *m, const double *parts, double *totals);
void main_paths_free(struct main_paths *m);

#endif
