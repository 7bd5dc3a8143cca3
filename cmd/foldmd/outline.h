/* The call tree as it is drawn. Its section's rows are branches, each to its tip. */
#ifndef FOLDMD_OUTLINE_H
#define FOLDMD_OUTLINE_H

#include "cmd/foldmd/report.h"

void outline_plan(struct report *r, struct section s);

#endif
