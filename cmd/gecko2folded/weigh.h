/* Decides what a thread's samples are, and how much each weighs. */
#ifndef GECKO2FOLDED_WEIGH_H
#define GECKO2FOLDED_WEIGH_H

#include "cmd/gecko2folded/frame_info.h"
#include "common/convert/converter.h"

struct weighing {
	const struct thread *thread;
	const struct view *view;
	enum weight weight;
	double start; /* Of the thread's process, in milliseconds. */
	struct timeline *timeline;
	/* Gives the node and the flags for a row of the stack table. */
	struct sample (*place)(void *context, uint32_t stack);
	void *context;
};

/* Whether the thread has what a weight needs. */
bool weigh_is_possible(const struct thread *t, enum weight weight);
/* Gives the unit and the kind. It needs no timeline. */
struct thread_info weigh_describe(const struct weighing *w);
/* Adds the thread's samples, and its allocations if they are the weight. */
void weigh_thread(const struct weighing *w);

#endif
