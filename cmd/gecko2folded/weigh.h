/* Sums a thread's samples, or its allocations, by stack. */
#ifndef GECKO2FOLDED_WEIGH_H
#define GECKO2FOLDED_WEIGH_H

#include "cmd/gecko2folded/function.h"
#include "common/convert/converter.h"

struct stack_weight {
	struct count count;
	uint32_t stack, category;
};

/* Reusable for any thread with the same stack table. */
struct stack_weights {
	struct stack_weight *at;
	size_t len, cap;
	uint32_t *slot_of; /* By stack: an index into the array, or NONE. */
};

/* Whether the thread has what a weight needs. */
bool weigh_is_possible(const struct thread *t, enum weight weight);
const char *weigh_unit(const struct thread *t, const struct view *v, enum weight weight);
/* Replaces the sums with the thread's, and leaves their categories to the caller. */
void weigh_thread(struct stack_weights *sums, const struct thread *t, const struct view *v,
    enum weight weight, struct thread_summary *summary);

#endif
