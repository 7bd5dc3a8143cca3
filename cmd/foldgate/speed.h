/* How fast the machine was in each run. */
#ifndef FOLDGATE_SPEED_H
#define FOLDGATE_SPEED_H

#include "cmd/foldgate/main_paths.h"

/*
 * Sets, for each run, how long the parts of the program that did not change took in it, as a
 * multiple of their base mean. Leaves the values alone if nothing tells the machine from the
 * program.
 */
void speed_of_runs(const struct main_paths *paths, const size_t *n, double *slowness);

#endif
