/*
 * The self weight of functions by line, for a profile whose frames have no room for it. It travels
 * in comments: HOT_LINE_START, the line, the weight, and the function's frame.
 */
#ifndef COMMON_FOLDED_HOT_LINES_H
#define COMMON_FOLDED_HOT_LINES_H

#include "common/base/count.h"
#include "common/base/intern.h"

#define HOT_LINE_START "# foldtools-line "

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

/* Ignores any other comment. */
void hot_lines_parse(struct hot_lines *lines, struct text comment);
void hot_lines_free(struct hot_lines *lines);

#endif
