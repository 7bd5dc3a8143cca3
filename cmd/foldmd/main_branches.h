/* For a profile with no hot spot to speak of: the large branches into which its weight first
 * divides. */
#ifndef FOLDMD_MAIN_BRANCHES_H
#define FOLDMD_MAIN_BRANCHES_H

#include "cmd/foldmd/report.h"

/* Appends a sentence on the large branches there, after a space, if there are any. */
void main_branches_describe(struct buf *out, const struct report *r);

#endif
