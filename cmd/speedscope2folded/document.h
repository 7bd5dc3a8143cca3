/* speedscope's JSON, as it is read. Keys come in any order, so numbers wait for their unit. */
#ifndef SPEEDSCOPE2FOLDED_DOCUMENT_H
#define SPEEDSCOPE2FOLDED_DOCUMENT_H

#include "common/codec/json_strings.h"
#include "common/convert/stacks.h"

struct event {
	uint32_t frame;
	bool opens;
};

struct thread {
	struct buf name, unit, start, end;
	struct ids samples; /* Nodes of the tree of frames, or NONE. */
	struct strings weights;
	bool has_weights;
	VEC(struct event) events;
	struct strings times; /* By event. */
	uint64_t offset;      /* In the file. */
};

/* Set the first member, and zero the rest. */
struct document {
	struct stacks *stacks;

	struct ids label_of;   /* By frame. */
	struct call_tree tree; /* Its labels are the numbers of frames. */
	VEC(struct thread) profiles;
	uint64_t frames_needed, needed_at; /* The highest number, plus one, and its offset. */
};

/* Exits unless every frame that is named is there. */
void document_read(struct document *d, struct json *j);
void document_free(struct document *d);

#endif
