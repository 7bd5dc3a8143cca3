/* Splits successive stacks into numbered frames, looking only at those that changed. */
#ifndef COMMON_PROFILE_SPLITTER_H
#define COMMON_PROFILE_SPLITTER_H

#include "common/base/intern.h"
#include "common/folded/line.h"

/* Ready when zeroed. */
struct splitter {
	struct intern frames;
	struct ids stack; /* The last line's frames, root first. */
	size_t kept;      /* How many of them the line before had too, at least. */
	VEC(size_t) ends;
};

/* The line's shared length must refer to the line split before it. */
void splitter_split(struct splitter *f, const struct line *line);
/* Forgets every frame, and leaves the splitter usable. */
void splitter_free(struct splitter *f);

#endif
