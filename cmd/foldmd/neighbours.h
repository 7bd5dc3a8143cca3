/* The callers and callees of the hot functions. */
#ifndef FOLDMD_NEIGHBOURS_H
#define FOLDMD_NEIGHBOURS_H

#include "cmd/foldmd/report.h"

void neighbours_plan(struct report *r, struct section s);

#endif
