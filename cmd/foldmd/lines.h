/* The lines of source that weigh most, where the profile tells which was running. */
#ifndef FOLDMD_LINES_H
#define FOLDMD_LINES_H

#include "cmd/foldmd/report.h"
#include "common/cli/options.h"

/* Takes a struct report, untyped to suit the reader, and what follows HOT_LINE_START. */
void lines_add_comment(void *report, struct text comment);
/* Sets the report's last line: the foldlist command, if the operands can give lines. */
void lines_suggest(struct report *r, const struct options *o);
void lines_plan(struct report *r, struct section s);

#endif
