/* How fast the machine was in each run. */
#ifndef FOLDGATE_SPEED_H
#define FOLDGATE_SPEED_H

#include "cmd/foldgate/runs.h"

/*
 * Returns, for each run, the median over the main functions of weight divided by that function's
 * mean. A slow machine raises them all, and a slow function only itself. The caller frees it.
 */
double *speed_of_runs(const struct runs *r);

#endif
