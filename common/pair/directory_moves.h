/* Works out which directories of one build became which of the other, and so pairs paths. */
#ifndef COMMON_PAIR_DIRECTORY_MOVES_H
#define COMMON_PAIR_DIRECTORY_MOVES_H

#include "common/base/intern.h"
#include "common/folded/line.h"

struct located {
	struct text raw;  /* One real path that has this stable one. Borrowed. */
	uint32_t partner; /* On the other side, or NONE. */
};

/* Directories are written with their last slash; the empty one holds relative paths. */
struct move {
	uint32_t from, to; /* In the table of directories. */
	uint32_t example;  /* A path of the second side that lies under "to". */
};

/* Fill in the first two members, with every partner NONE, and zero the rest. */
struct moves {
	struct intern paths[COLUMNS]; /* As stable_path gives them. */
	VEC(struct located) located[COLUMNS];

	uint32_t *sorted; /* The first side's paths, so that those of a directory are together. */
	struct intern directories;
	VEC(uint8_t) marks; /* By directory. */
	VEC(struct move) accepted;
};

/* Sets the partners. */
void moves_solve(struct moves *m);
/*
 * Appends where a real path of the first side would be on the second, given the number of its
 * stable one. Appends nothing if its directory did not move, or that place is taken.
 */
void moves_follow(const struct moves *m, struct buf *out, uint32_t path, struct text raw);
void moves_free(struct moves *m);

#endif
