/* The tables of functions, files and owners, for one profile or for a diff. */
#ifndef FOLDMD_TABLES_H
#define FOLDMD_TABLES_H

#include "cmd/foldmd/report.h"

void tables_plan_self(struct report *r, struct section s);
void tables_plan_totals(struct report *r, struct section s);
/* Files or owners, unless they say what another section does. */
void tables_plan_owners(struct report *r, struct section s);
/* The heaviest owners, in one line. */
void tables_plan_owner_line(struct report *r, struct section s);

#endif
