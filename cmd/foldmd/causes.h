/* The first lines on a diff: where growth enters, where weight went, and what was renamed. */
#ifndef FOLDMD_CAUSES_H
#define FOLDMD_CAUSES_H

#include "cmd/foldmd/report.h"

void causes_plan(struct report *r, struct section s);
/* How real changes were told from noise, and what may mislead. */
void causes_plan_caveats(struct report *r, struct section s);
void causes_plan_renames(struct report *r, struct section s);

#endif
