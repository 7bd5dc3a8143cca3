/* Works out which directories of one build became which of the other, and so pairs paths. */
#ifndef COMMON_MATCH_DIRECTORY_MOVES_H
#define COMMON_MATCH_DIRECTORY_MOVES_H

#include "common/match/possible_moves.h"

/* Fill in the builds, with every partner NONE, and zero the rest. */
struct moves {
	struct build builds[COLUMNS];
	struct move_list accepted;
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
