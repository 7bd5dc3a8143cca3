/* --callers and --callees: the keys on one side of a subject, which is whatever a pattern matches.
 */
#ifndef FOLDAGG_NEIGHBOURS_H
#define FOLDAGG_NEIGHBOURS_H

#include "common/profile/grouping.h"
#include "common/profile/splitter.h"
#include "common/profile/weights.h"

/* The patterns are tried on keys, and on frames in case no key ever matches. */
enum target { TARGET_KEYS, TARGET_FRAMES, TARGETS };

/* The answer, had the patterns been meant for one target. */
struct reading {
	struct patterns patterns;
	VEC(bool) is_subject; /* By key, or by frame. */
	bool any_subject;
	struct ids row_of_key, key_of_row;
	/* By row. Self weight is that of the stacks that end in the call's callee. */
	struct tally calls;
};

/* Empty when zeroed. */
struct neighbours {
	enum { NEIGHBOURS_NONE, NEIGHBOURS_CALLERS, NEIGHBOURS_CALLEES } side;
	struct reading readings[TARGETS];
	struct grouping functions; /* Only to tell recursion, when the target is frames. */
};

void neighbours_add_pattern(struct neighbours *n, const char *option, const char *source);
/* Takes the stack that was split last. The running sum is of the lines before it. */
void neighbours_add(struct neighbours *n, const struct splitter *stack,
    const struct grouping *grouping, const struct count *counts, const struct count *running);
/* Warns of idle patterns, and returns the rows, which borrow from both. The caller frees them. */
struct rows neighbours_finish(
    struct neighbours *n, const struct intern *keys, const struct count *total);
void neighbours_free(struct neighbours *n);

#endif
