/* What a diff's tables leave out: the changes that are noise, and the renames. */
#ifndef FOLDMD_CHANGES_H
#define FOLDMD_CHANGES_H

#include "cmd/foldmd/report.h"

void changes_plan_noise(struct report *r, struct section s);
void changes_plan_renames(struct report *r, struct section s);

#endif
