/* Keeps one row, in a table by total, for functions that only pass the same weight on. */
#ifndef FOLDMD_WRAPPERS_H
#define FOLDMD_WRAPPERS_H

#include "cmd/foldmd/sums.h"

/* Drops the rows of wrappers, and of functions whose total is nearly all self weight. */
void wrappers_drop(const struct sums *p, struct rows *rows);

#endif
