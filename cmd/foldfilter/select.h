/* Chooses among the stacks, and among the frames of each. */
#ifndef FOLDFILTER_SELECT_H
#define FOLDFILTER_SELECT_H

#include "common/base/pattern.h"
#include "common/profile/splitter.h"
#include "common/report/finder.h"

/* In the order in which they apply. */
enum rule { RULE_FOCUS, RULE_IGNORE, RULE_SHOW_FROM, RULE_PRUNE_FROM, RULE_HIDE, RULE_SHOW, RULES };

/* Set what is wanted, up to the blank line, and zero the rest. */
struct selector {
	struct finder focus;
	struct patterns rules[RULES]; /* The others. */
	bool no_recursion, fold_cycles, leaf_first;
	size_t depth; /* 0 for no limit. */

	struct splitter splitter;
	VEC(uint8_t) matches; /* By frame: a bit for each rule, and one for a focus in doubt. */
	struct ids stack;

	/* For folding cycles. */
	struct intern functions;
	struct ids function_of; /* By frame. */
	struct ids depth_of;    /* By function: where it was last put, which may be stale. */
};

/*
 * Tells whether a stack stays, and if so sets the stack, of the splitter's frames. That can be in
 * doubt until the focus is settled.
 */
enum found selector_apply(struct selector *s, const struct line *line);
/* Forgets the frames, and leaves the selector usable. */
void selector_forget(struct selector *s);
/* Warns of patterns that matched nothing, and frees the selector. */
void selector_finish(struct selector *s);

#endif
