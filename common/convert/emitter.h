/* The converters' call tree. Equal siblings may repeat: they are joined as it is written. */
#ifndef COMMON_CONVERT_EMITTER_H
#define COMMON_CONVERT_EMITTER_H

#include "common/base/count.h"
#include "common/base/intern.h"

struct call {
	uint32_t parent; /* An earlier node, or NONE. */
	uint32_t label;
};

struct call_weight {
	struct count count;
	uint32_t node;
};

/* Empty when zeroed. */
struct calltree {
	struct intern labels; /* Whole frames: none is empty, or holds a semicolon. */
	VEC(struct call) nodes;
	VEC(struct call_weight) weights; /* Their sum must fit. */
};

/* Exits if a stack is past a limit. The nodes from first on must have no parent before it. */
void calltree_check(const struct calltree *tree, size_t first, const char *file);
/* Writes sorted folded text, with no need to sort the lines. */
void calltree_write(struct calltree *tree);
void calltree_free(struct calltree *tree);

#endif
