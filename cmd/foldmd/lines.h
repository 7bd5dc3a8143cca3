/* The lines of source that weigh most, where the profile tells which was running. */
#ifndef FOLDMD_LINES_H
#define FOLDMD_LINES_H

#include "cmd/foldmd/report.h"

void lines_plan(struct report *r, struct section s);

#endif
