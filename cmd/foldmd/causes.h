/* The first lines on a diff: where growth enters, and where weight went. */
#ifndef FOLDMD_CAUSES_H
#define FOLDMD_CAUSES_H

#include "cmd/foldmd/report.h"

void causes_plan(struct report *r, struct section s);

#endif
