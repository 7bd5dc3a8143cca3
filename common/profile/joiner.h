/* Joins numbered frames into successive lines, writing only the frames that changed. */
#ifndef COMMON_PROFILE_JOINER_H
#define COMMON_PROFILE_JOINER_H

#include "common/base/intern.h"
#include "common/folded/line.h"

/* Ready when zeroed. */
struct joiner {
	struct line line;
	struct ids frames;
	VEC(size_t) ends;
	struct buf stack, tail, protected;
};

/*
 * Returns a line with these frames and the model's counts and place, valid until the next call.
 * Its order and shared length refer to the line built before it.
 */
const struct line *joiner_line(struct joiner *b, const struct intern *names,
    const struct ids *frames, const struct line *model);
/* Leaves the joiner usable, for another table of names. */
void joiner_free(struct joiner *b);

#endif
