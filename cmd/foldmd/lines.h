/* The lines of source that weigh most, where the profile tells which was running. */
#ifndef FOLDMD_LINES_H
#define FOLDMD_LINES_H

#include "cmd/foldmd/report.h"

/* Takes a struct report, untyped to suit the reader, and what follows HOT_LINE_START. */
void lines_add_comment(void *report, struct text comment);
void lines_plan(struct report *r, struct section s);

#endif
