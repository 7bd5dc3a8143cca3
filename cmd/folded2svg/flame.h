/* The call tree in the order in which it is drawn, under one root. */
#ifndef CMD_FOLDED2SVG_FLAME_H
#define CMD_FOLDED2SVG_FLAME_H

#include "cmd/folded2svg/owners.h"

enum order { ORDER_NAME, ORDER_WEIGHT };
/* A comparison draws the stacks that after lacks as a second graph. */
enum graph { GRAPH_MAIN, GRAPH_VANISHED, GRAPHS };
/* How many strengths of red there are, and of blue. */
enum { CHANGE_STEPS = 4 };

/* The change at which each step starts, in percent of the larger side's total. */
extern const unsigned flame_change_steps[CHANGE_STEPS];

struct flame_node {
	uint32_t source; /* In the model's tree, or NONE for the root. */
	uint32_t depth, owner;
};

/* Set the members up to the blank line, and zero the rest. */
struct flame {
	const struct model *model; /* Finished, with a tree. */
	const struct header *header;
	bool diff;

	/* The root, then all that have weight, each followed by those that it calls. */
	VEC(struct flame_node) nodes;
	size_t depth;           /* The greatest. */
	struct count *vanished; /* By node, in a comparison. */
	uint32_t *sorted_keys, *rank_of_key;
	struct owners owners;
};

void flame_build(struct flame *f, enum order order);
/* Not for the root. */
uint32_t flame_key(const struct flame *f, size_t node);
/* These set both columns. */
void flame_self(const struct flame *f, size_t node, struct count *counts);
void flame_total(const struct flame *f, size_t node, struct count *counts);
/* What the node's width stands for in a graph. */
struct count flame_weight(const struct flame *f, size_t node, enum graph graph);
/* How strong the colour of a change is, from -CHANGE_STEPS to CHANGE_STEPS. */
int flame_change_step(const struct flame *f, const struct count *counts);
struct colour flame_change_colour(int step);
/* Appends a weight as foldagg shows it, with "samples" if that is the unit. */
void flame_add_weight(struct buf *out, const struct flame *f, struct count c);
/* Appends before, after and the change. */
void flame_add_change(struct buf *out, const struct flame *f, const struct count *counts);
void flame_free(struct flame *f);

#endif
