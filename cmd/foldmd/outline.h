/* The call tree, pruned to its heaviest branches. Its section's rows are branches, to the tip. */
#ifndef FOLDMD_OUTLINE_H
#define FOLDMD_OUTLINE_H

#include "cmd/foldmd/report.h"

/* Builds the report's outline, and adds its section. */
void outline_plan(struct report *r, struct section section);
/* Takes NULL too. */
void outline_free(struct outline *o);

#endif
