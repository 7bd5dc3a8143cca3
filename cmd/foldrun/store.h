/* The directory of -o, which gains whole rounds and never loses a run. */
#ifndef FOLDRUN_STORE_H
#define FOLDRUN_STORE_H

#include "common/folded/line.h"

extern const char *const side_names[COLUMNS];

struct store {
	size_t sides; /* 2 when comparing, and otherwise 1. */
	uint64_t last_round;
	struct buf folders[COLUMNS];
	struct buf drafts[COLUMNS]; /* Hidden files, to which the next round is to be written. */
	int lock;
};

/* Makes the directory if need be, and exits if it cannot take the rounds. */
void store_open(struct store *s, const char *directory, size_t sides, bool append);
/* Makes the drafts the next round: all of them, or none. */
void store_add_round(struct store *s);
void store_close(struct store *s);

#endif
