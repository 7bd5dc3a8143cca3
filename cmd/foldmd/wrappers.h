/* Keeps one row, in a table by total, for functions that only pass the same weight on. */
#ifndef FOLDMD_WRAPPERS_H
#define FOLDMD_WRAPPERS_H

#include "cmd/foldmd/profile.h"

/* The other functions that a row stands for. */
struct company {
	uint32_t size;
	uint32_t farthest; /* The key at the other end of the chain. */
};

/*
 * Drops the rows that others stand for, and those that are nearly all self weight, and ranks the
 * rest. Returns each key's company, which the caller frees.
 */
struct company *wrappers_collapse(const struct profile *p, struct rows *rows);

#endif
