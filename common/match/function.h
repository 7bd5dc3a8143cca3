/* A function of one build, while its partner in the other is sought. */
#ifndef COMMON_MATCH_FUNCTION_H
#define COMMON_MATCH_FUNCTION_H

#include "common/base/array.h"
#include "common/folded/line.h"
#include "common/frame/frame.h"

struct function {
	struct frame frame;
	uint32_t side, id;
	uint32_t file, group; /* NONE for a frame with no path. */
	uint32_t stable_name;

	/* The outcome: it is spelled as this function of the second side, or as itself if NULL. */
	struct function *partner;
	bool merged;  /* It shares the partner with its namesakes, so has no position. */
	bool renamed; /* And their generated suffixes differ. */
	bool minified;
};

struct members {
	struct function **at;
	size_t len, cap;
};

static inline int
function_by_place(const struct frame *a, const struct frame *b)
{
	return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->column, b->column);
}

/* For sorting members. */
static inline int
function_by_position(const void *left, const void *right)
{
	const struct function *a = *(struct function *const *)left,
			      *b = *(struct function *const *)right;
	const int order = function_by_place(&a->frame, &b->frame);

	return order != 0 ? order : ORDER(a, b);
}

/* For searching sorted members for a frame's place. */
static inline bool
function_is_before(const void *member, const void *place)
{
	return function_by_place(&(*(struct function *const *)member)->frame, place) < 0;
}

/* Returns the one of some sorted members that lies just there, or NULL. */
static inline struct function *
function_at(const struct members *sorted, const struct frame *place)
{
	const size_t i = VEC_SEARCH(*sorted, place, function_is_before);

	return i < sorted->len && function_by_place(&sorted->at[i]->frame, place) == 0
	    ? sorted->at[i]
	    : NULL;
}

#endif
