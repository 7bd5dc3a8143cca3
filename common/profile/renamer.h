/* Rewrites every frame of successive lines, asking once for each distinct frame. */
#ifndef COMMON_PROFILE_RENAMER_H
#define COMMON_PROFILE_RENAMER_H

#include "common/frame/level.h"
#include "common/profile/joiner.h"
#include "common/profile/splitter.h"

/* Set the first four members, and zero the rest. */
struct renamer {
	/* Appends the new spelling. The frame is followed by a NUL. */
	void (*rename)(void *context, struct text frame, struct buf *out);
	void *context;
	enum level level; /* Of the new spellings. It says which neighbours merge. */
	size_t memory;    /* What -S allows. Past a part of it, the answers are forgotten. */

	struct splitter splitter;
	struct intern names;
	struct ids name_of, stack;
	struct buf scratch;
	struct joiner joiner;
};

/* Returns a line as joiner_line does. */
const struct line *renamer_line(struct renamer *r, const struct line *line);
/* How many bytes a tool may spend on remembering frames, when -S allows this many. */
size_t renamer_allowance(size_t memory);
/* Forgets the answers, and leaves the renamer usable. */
void renamer_free(struct renamer *r);

#endif
