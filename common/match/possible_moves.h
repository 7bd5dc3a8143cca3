/* Proposes the moves of directories that would explain files of one name in two builds. */
#ifndef COMMON_MATCH_POSSIBLE_MOVES_H
#define COMMON_MATCH_POSSIBLE_MOVES_H

#include "common/base/intern.h"
#include "common/folded/line.h"

struct located {
	struct text raw;  /* One real path that has this stable one. Borrowed. */
	uint32_t partner; /* On the other side, or NONE. */
	uint32_t like;    /* Of the first side: the file that holds the same functions, or NONE. */
	bool stayed;      /* Its partner has the same path. */
};

/* The files of one build. */
struct build {
	struct intern paths;         /* As strip_path gives them. */
	VEC(struct located) located; /* By path. */
};

struct move {
	/* Borrowed from the paths, with their last slash. The empty one holds relative paths. */
	struct text directory[COLUMNS];
	uint32_t example; /* A path of the second build that lies in its directory. */
	size_t pairs;     /* Of namesakes that suggest it. */
};

struct move_list {
	struct move *at;
	size_t len, cap;
};

/* Files that stayed suggest none. The caller frees the array. */
struct move_list possible_moves_find(const struct build *builds);

#endif
