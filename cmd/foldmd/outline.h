/* The call tree as it is drawn. Its section's rows are branches, each to its tip. */
#ifndef FOLDMD_OUTLINE_H
#define FOLDMD_OUTLINE_H

#include "cmd/foldmd/report.h"

/* Whether the tree has nearly all of a row's total, or change in it, in a single branch. */
bool outline_shows(const struct report *r, const struct row *row);
void outline_plan(struct report *r, struct section s);

#endif
