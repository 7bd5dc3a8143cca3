/* The self weight of functions by line, as a converter tells it in comments. */
#ifndef FOLDMD_HOT_LINES_H
#define FOLDMD_HOT_LINES_H

#include "common/base/count.h"
#include "common/base/intern.h"

struct hot_line {
	uint32_t frame, line;
	struct count weight;
};

/* Empty when zeroed. Each line of a frame is there once, with its weight summed over the files. */
struct hot_lines {
	struct hot_line *at;
	size_t len, cap;
	struct intern frames; /* As they are in the stacks. */
	struct pairs places;
};

/* Takes a struct hot_lines, untyped to suit the reader, and what follows HOT_LINE_START. */
void hot_lines_parse(void *hot_lines, struct text comment);
void hot_lines_free(struct hot_lines *lines);

#endif
