/* Which functions of a two-column call tree both builds have, and what stands above each node. */
#ifndef COMMON_PAIR_LINEAGE_H
#define COMMON_PAIR_LINEAGE_H

#include "common/stack/call_tree.h"

/* Which sides give a function any weight. A set, with a bit for each column. */
enum presence { ON_NEITHER, ONLY_BEFORE, ONLY_AFTER, ON_BOTH };

struct ancestry {
	/* The outermost node of this stack that has the same label: itself, but for recursion. */
	uint32_t first;
	/*
	 * The nearest node, from this one up, whose function is on both sides, or NONE. It answers
	 * for the weight, so extracting, inlining or renaming a function moves none.
	 */
	uint32_t keeper;
};

struct lineage {
	uint8_t *presence;      /* By label. */
	struct ancestry *nodes; /* By node. */
};

/* Every label must be under the number given. */
struct lineage lineage_of(const struct call_tree *tree, size_t labels);
/* The label of a node's keeper, or NONE. The node may be NONE too. */
uint32_t lineage_keeper(const struct lineage *l, const struct call_tree *tree, uint32_t node);
void lineage_free(struct lineage *l);

/* A weight on each side, where exactness is not needed. */
struct amounts {
	double of[COLUMNS];
};

/* Returns each node's self weights, which the caller frees. */
struct amounts *amounts_of_tree(const struct call_tree *tree);
/* Sets each node's total, from the self weights. The two arrays may be one. */
void amounts_sum(const struct call_tree *tree, const struct amounts *self, struct amounts *total);

static inline void
amounts_add(struct amounts *sum, struct amounts a)
{
	sum->of[BEFORE] += a.of[BEFORE];
	sum->of[AFTER] += a.of[AFTER];
}

static inline double
amounts_growth(struct amounts a)
{
	return a.of[AFTER] - a.of[BEFORE];
}

#endif
