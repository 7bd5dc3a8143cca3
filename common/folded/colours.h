/* The colour codes that grep and other filters leave in text. */
#ifndef COMMON_FOLDED_COLOURS_H
#define COMMON_FOLDED_COLOURS_H

#include "common/io/line_reader.h"

/* Takes them out of a line, and returns its new length. */
size_t colours_strip(char *line, size_t len);

/* Likewise for the line that a reader has just given. */
static inline void
colours_drop(struct line_reader *r, struct text *line)
{
	if (r->has_controls)
		line->len = colours_strip(r->data.at + (line->ptr - r->data.at), line->len);
}

#endif
