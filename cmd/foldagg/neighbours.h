/* --callers and --callees: the keys on one side of a subject, which is whatever was asked for. */
#ifndef FOLDAGG_NEIGHBOURS_H
#define FOLDAGG_NEIGHBOURS_H

#include "common/profile/grouping.h"
#include "common/profile/splitter.h"
#include "common/profile/weights.h"
#include "common/report/finder.h"

/* Empty when zeroed. */
struct neighbours {
	enum { NEIGHBOURS_NONE, NEIGHBOURS_CALLERS, NEIGHBOURS_CALLEES } side;
	/* The subject is looked for among the keys, and among the frames in case no key is one. */
	struct finder in_keys, in_frames;
	VEC(bool) is_subject; /* By frame. Until the end, whether it may be. */
	/* Only the last line settles the subject, so the stacks that may hold it wait here. */
	struct call_tree stacks;
	struct tally calls; /* By key. Self weight is that of the stacks that end in the callee. */
};

void neighbours_seek(struct neighbours *n, const char *option, const char *argument);
/* Takes the stack that was split last. */
void neighbours_add(struct neighbours *n, const struct splitter *stack,
    const struct grouping *grouping, const struct count *counts);
/* Warns of idle patterns, and returns the rows, which borrow from it and from the grouping. */
struct rows neighbours_finish(
    struct neighbours *n, const struct intern *frames, const struct grouping *grouping);
void neighbours_free(struct neighbours *n);

#endif
