/* A converter's stacks: a call tree whose labels are frames, spelled for folded text. */
#ifndef COMMON_CONVERT_STACKS_H
#define COMMON_CONVERT_STACKS_H

#include "common/folded/sanitize.h"
#include "common/profile/call_tree.h"

struct stack_size {
	uint32_t frames, bytes;
};

/* Set the first two members, and zero the rest. */
struct stacks {
	enum level level;
	bool keep_addresses; /* Of native frames that have no symbol. */
	struct call_tree tree;
	struct intern labels; /* None is empty, or holds a semicolon. */

	struct sanitizer sanitizer;
	struct buf scratch;
	struct pairs grafts; /* A prefix and a node. */
	struct ids node_of_graft, missing;
	VEC(struct stack_size) sizes; /* By node, of those that have been checked. */
};

/* The texts may hold anything. */
uint32_t stacks_label(struct stacks *s, const struct frame *frame);
/* The label of a frame that has only a name. */
uint32_t stacks_named(struct stacks *s, struct text name);
/* The label "[NAME]". */
uint32_t stacks_bracketed(struct stacks *s, struct text name);
/* Finds or makes a node. NONE is the stack with no frames. */
uint32_t stacks_child(struct stacks *s, uint32_t parent, uint32_t label);
/* The stack "(idle)". */
uint32_t stacks_idle(struct stacks *s);
/*
 * Copies a tree whose labels are a file's own numbers, given the label of each number. Returns the
 * copy of each node; the caller frees the array.
 */
uint32_t *stacks_copy(struct stacks *s, const struct call_tree *numbered, const uint32_t *label_of);
/* Returns the stack that is a prefix, if any, and then a node's frames, or else "(no stack)". */
uint32_t stacks_graft(struct stacks *s, uint32_t prefix, uint32_t node);
/* Exits, blaming the file, if a stack that is new is past a limit of folded text. */
void stacks_check(struct stacks *s, const char *file);
/* Writes them as sorted folded text, with no need to sort the lines. */
void stacks_write(const struct stacks *s);
void stacks_free(struct stacks *s);

#endif
