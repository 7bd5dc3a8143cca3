/* Advice for a profile whose names are missing, mangled or minified. */
#ifndef FOLDMD_HINTS_H
#define FOLDMD_HINTS_H

#include "cmd/foldmd/report.h"

void hints_plan(struct report *r, struct section s);

#endif
