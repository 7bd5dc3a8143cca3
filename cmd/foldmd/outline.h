/* The call tree as it is drawn. Its section's rows are branches, each to its tip. */
#ifndef FOLDMD_OUTLINE_H
#define FOLDMD_OUTLINE_H

#include "cmd/foldmd/report.h"

/* Whether the tree has this much of a row's total, or of its change, in a single branch. */
bool outline_shows(const struct report *r, const struct row *row, uint64_t percent);
void outline_plan(struct report *r, struct section s);

#endif
