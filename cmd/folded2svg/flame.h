/* The call tree in the order in which it is drawn, under one root. */
#ifndef CMD_FOLDED2SVG_FLAME_H
#define CMD_FOLDED2SVG_FLAME_H

#include "common/compare/changes.h"

enum order { ORDER_NAME, ORDER_WEIGHT };

struct flame_node {
	uint32_t source; /* In the profile's tree, or NONE for the root. */
	uint32_t parent, depth;
	uint32_t owner;     /* Set by owners_find. */
	const char *colour; /* A class of picture.css. */
	double width;       /* Its weight, until verdicts_colour gives it that of a comparison. */
};

/* See moves.h. */
struct move {
	uint32_t to;              /* The node that this one became, or 0. */
	struct count self, total; /* The base's sums for the nodes that became this one. */
};

/* Set the members up to the blank line, and zero the rest. */
struct flame {
	const struct profile *profile; /* Its tree is labelled by key, and summed. */
	const struct grouping *grouping;
	const struct changes *changes; /* NULL for one profile. */

	struct count total[COLUMNS]; /* Like all weights here, the mean of each side. */
	/* The root, then all that have weight, each followed by those that it calls. */
	VEC(struct flame_node) nodes;
	struct move *moves; /* By node, in a comparison. */
	/* By key, in a comparison: its old name among the former keys, or NONE. */
	uint32_t *former;
	struct intern former_keys;
	uint32_t *sorted_keys, *rank_of_key;
	struct intern shown;  /* The keys with short names; empty if they are no functions. */
	struct intern owners; /* The root's is the first, and has no name. */
};

void flame_build(struct flame *f, enum order order);
/* Not for the root. */
uint32_t flame_key(const struct flame *f, size_t node);
/* Whether it is a base frame that became another, or what one became. */
bool flame_has_left(const struct flame *f, size_t node);
bool flame_has_come(const struct flame *f, size_t node);
/* These set both columns. A frame that has come has the base weights of what it was. */
void flame_self(const struct flame *f, size_t node, struct count *counts);
void flame_total(const struct flame *f, size_t node, struct count *counts);
/* Appends a weight as foldagg shows it, with "samples" if that is the unit. */
void flame_add_weight(struct buf *out, const struct flame *f, struct count c);
/* Appends the change, and its share of before. */
void flame_add_change(struct buf *out, const struct flame *f, const struct count *counts);
/* Appends before and after. */
void flame_add_sides(struct buf *out, const struct flame *f, const struct count *counts);
void flame_free(struct flame *f);

#endif
