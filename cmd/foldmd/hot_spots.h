/* The first lines on one profile: where its weight is, and what of the application leads there. */
#ifndef FOLDMD_HOT_SPOTS_H
#define FOLDMD_HOT_SPOTS_H

#include "cmd/foldmd/report.h"

void hot_spots_plan(struct report *r, struct section s);

#endif
