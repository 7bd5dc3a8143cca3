/* Nests one thread's spans by their times, and so makes stacks of them. */
#ifndef TRACE2FOLDED_NEST_H
#define TRACE2FOLDED_NEST_H

#include "cmd/trace2folded/trace.h"

/* How many spans and events were not as they should be. */
struct repairs {
	uint64_t cut, left_open, not_open;
	uint64_t cut_time; /* In microseconds. */
};

/* Gives the timeline each span's self time. The spans are reordered and changed. */
void nest_thread(
    struct converter *c, struct timeline *timeline, struct thread *t, struct repairs *repairs);

#endif
