/* The levels of -g, which say what counts as the same frame. */
#ifndef COMMON_FRAME_LEVEL_H
#define COMMON_FRAME_LEVEL_H

#include <stdbool.h>

enum level {
	LEVEL_FRAME,
	LEVEL_FUNCTION,
	LEVEL_SYMBOL,
	LEVEL_NAME,
	LEVEL_FILE,
	LEVEL_PACKAGE,
	LEVEL_OWNER
};

extern const char *const level_names[];

/* Whether equal neighbours in a stack become one frame. */
static inline bool
level_merges(enum level level)
{
	return level >= LEVEL_FILE;
}

#endif
