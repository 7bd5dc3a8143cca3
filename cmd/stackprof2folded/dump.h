/* stackprof's JSON, as it is read. Its frames may come before or after its stacks. */
#ifndef STACKPROF2FOLDED_DUMP_H
#define STACKPROF2FOLDED_DUMP_H

#include "common/codec/json_reader.h"
#include "common/convert/stacks.h"

/* Samples that have one stack: in a row, if the times are kept. There may be none. */
struct group {
	uint32_t node; /* In the tree of ids, or NONE. */
	uint64_t repeats;
};

/* The samples in which a method was last, at one of its lines. */
struct self_line {
	uint32_t line, samples;
};

/* With --lines, what is kept of a frame. */
struct method {
	uint32_t name, path; /* Among the words. */
	size_t first, lines; /* Among the self lines. */
};

/* Set the first three members, and zero the rest. */
struct dump {
	struct stacks *stacks;
	bool keep_times, keep_lines;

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

	struct intern words;
	VEC(struct method) methods; /* By id. */
	VEC(struct self_line) self_lines;
	struct ids raw_lines; /* Laid out as "raw" is, with a line in place of each id. */
};

void dump_read(struct dump *p, struct json *j);
/* Returns the label of a frame at a line, or with no line for 0. Lines must have been kept. */
uint32_t dump_label_at(struct dump *p, uint32_t id, uint32_t line);
void dump_free(struct dump *p);

#endif
