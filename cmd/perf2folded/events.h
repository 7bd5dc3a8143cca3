/* Chooses the one event that counts, since events cannot be summed. */
#ifndef PERF2FOLDED_EVENTS_H
#define PERF2FOLDED_EVENTS_H

#include "common/base/intern.h"

/* Set what is wanted, and zero the rest. */
struct events {
	const char *wanted; /* NULL for the first that is seen. */

	struct buf chosen; /* It holds for every file. */
	bool has_chosen;
	struct intern others; /* Of this file. */
	bool found;           /* In this file. */
};

bool events_accept(struct events *e, struct text event);
/* Returns "cycles" for "cycles:ppp" and for "cpu_core/cycles/u", and leaves a tracepoint whole. */
struct text events_base(struct text event);
/* Exits if the file had only other events, and else tells of them. */
void events_end_file(struct events *e, const char *file);

#endif
