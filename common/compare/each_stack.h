/* Hands the stacks of a comparison to a tool. */
#ifndef COMMON_COMPARE_EACH_STACK_H
#define COMMON_COMPARE_EACH_STACK_H

#include "common/compare/comparison.h"
#include "common/profile/splitter.h"

/*
 * Passes each stack once, in no set order, with the mean of each side. The stack is left in the
 * splitter, as if that had split its line.
 */
void comparison_each_stack(const struct comparison *c, struct splitter *stack,
    void (*visit)(void *context, const struct count *means), void *context);
/* Likewise, as lines of text. */
void comparison_each_line(const struct comparison *c,
    void (*visit)(void *context, const struct line *line), void *context);

#endif
