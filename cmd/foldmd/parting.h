/* For a profile with no hot spot to speak of: the point at which its weight first parts. */
#ifndef FOLDMD_PARTING_H
#define FOLDMD_PARTING_H

#include "cmd/foldmd/report.h"

/* Appends a sentence on the large branches there, after a space, if there are any. */
void parting_describe(struct buf *out, const struct report *r);

#endif
