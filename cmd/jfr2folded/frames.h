/* Spells a chunk's stack traces as stacks. */
#ifndef JFR2FOLDED_FRAMES_H
#define JFR2FOLDED_FRAMES_H

#include "cmd/jfr2folded/chunk.h"
#include "common/convert/stacks.h"

/* Set the first three members, and zero the rest. It serves one chunk. */
struct frames {
	const struct chunk *chunk;
	struct stacks *stacks;
	bool lines;

	struct ids node_of_trace; /* By pooled value. */
	/* A pooled method and a line. Without lines, the method is the place. */
	struct pairs places;
	struct ids label_of_place;
	struct ids labels;
	struct buf holder, name, path;
};

/* Returns NONE for a stack trace that is missing or empty. */
uint32_t frames_node(struct frames *f, struct value stack_trace);
/* Returns the label "new CLASS". */
uint32_t frames_new(struct frames *f, struct value class);
/* Whether the recorder left out the outermost frames. */
bool frames_are_truncated(const struct frames *f, struct value stack_trace);
void frames_free(struct frames *f);

#endif
