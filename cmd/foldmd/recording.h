/* The start of a report: what was recorded, and how much of it. */
#ifndef FOLDMD_RECORDING_H
#define FOLDMD_RECORDING_H

#include "cmd/foldmd/report.h"

/* Appends "Heap profile", or whatever it is. */
void recording_title(struct buf *out, const struct report *r);
/* Whether the weights are allocations, so that a function "allocates" them. */
bool recording_is_memory(const struct report *r);
/* Appends the verdict, if there is one, and the total: every report has these. */
void recording_total(struct buf *out, const struct report *r);
/* Adds the paragraph on duration, samples and threads. */
void recording_plan(struct report *r, struct section s);

#endif
