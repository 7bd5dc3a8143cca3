/* stackprof's JSON, as it is read. Its frames may come before or after its stacks. */
#ifndef STACKPROF2FOLDED_PROFILE_H
#define STACKPROF2FOLDED_PROFILE_H

#include "common/codec/json_reader.h"
#include "common/convert/stacks.h"

/* Samples that have one stack: in a row, if the times are kept. There may be none. */
struct group {
	uint32_t node; /* In the tree of ids, or NONE. */
	uint64_t repeats;
};

/* Set the first two members, and zero the rest. */
struct profile {
	struct stacks *stacks;
	bool keep_times;

	struct buf mode;
	bool has_raw, is_empty;
	struct intern ids;     /* As text, since they can be too large for a number. */
	struct ids label_of;   /* By id: NONE until its frame is read. */
	VEC(uint64_t) offsets; /* By id: where the file first has it. */
	struct call_tree tree; /* Its labels are the ids. */
	VEC(struct group) groups;
	uint64_t samples;
	int64_t interval; /* It and the times are in nanoseconds. */
	VEC(int64_t) deltas, timestamps;
};

void profile_read(struct profile *p, struct json *j);
void profile_free(struct profile *p);

#endif
