/* How a comparison told real changes from noise, and what may mislead in it. */
#ifndef FOLDMD_CAVEATS_H
#define FOLDMD_CAVEATS_H

#include "cmd/foldmd/report.h"

void caveats_plan(struct report *r, struct section s);

#endif
