/* How figures, names and locations appear in a report. */
#ifndef FOLDMD_CELLS_H
#define FOLDMD_CELLS_H

#include "cmd/foldmd/report.h"

void cells_weight(struct buf *out, const struct report *r, struct count weight);
/* These take both columns. */
void cells_before_and_after(struct buf *out, const struct report *r, const struct count *counts);
void cells_change(struct buf *out, const struct report *r, const struct count *counts);
void cells_relative_change(struct buf *out, const struct report *r, const struct count *counts);
/* With tenths only if the profile has enough samples for them. */
void cells_percent(struct buf *out, const struct report *r, struct count part, struct count whole);
/* The percentage of a single profile's total. */
void cells_share(struct buf *out, const struct report *r, struct count weight);

/* How long a name may be before it is shortened. */
size_t cells_name_limit(const struct report *r);
/* Appends a function for running text, with just enough of its location to tell which it is. */
void cells_mention(struct buf *out, const struct report *r, uint32_t key);
/* Appends a function's name, and "at" its location. */
void cells_introduce(struct buf *out, const struct report *r, struct text key);
/* Ends a table's row with a key's name and, if the table has the column, its location. */
void cells_end_row(struct buf *out, const struct report *r, struct text key, bool located);

#endif
