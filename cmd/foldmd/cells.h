/* How names and locations appear in a report. */
#ifndef FOLDMD_CELLS_H
#define FOLDMD_CELLS_H

#include "cmd/foldmd/report.h"

/* Returns the directory that the application's paths share, borrowed from the model. */
struct text cells_find_directory(const struct model *m);
/* How long a name may be before it is shortened. */
size_t cells_name_limit(const struct report *r);
/* Drops the shared directory from a path that lies under it. */
struct text cells_relative(const struct report *r, struct text path);
/* Appends a name for running text: with a location only if it is anonymous. */
void cells_mention(struct buf *out, const struct report *r, struct text key);
/* Appends a name, and its location after a space. */
void cells_introduce(struct buf *out, const struct report *r, struct text key);
/* These end the header and a row of a table that has this many columns of figures so far. */
void cells_end_header(
    struct buf *out, const struct report *r, const struct section *s, size_t figures);
void cells_end_row(
    struct buf *out, const struct report *r, const struct section *s, struct text key);
/* Appends "1.2 ms (3.4%)". */
void cells_weight_and_share(struct buf *out, const struct report *r, struct count weight);

#endif
