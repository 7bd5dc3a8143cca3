/* Which functions of a two-column call tree both builds have, and what each of them weighs. */
#ifndef COMMON_MATCH_LINEAGE_H
#define COMMON_MATCH_LINEAGE_H

#include "common/profile/call_tree.h"

/* A weight on each side, where exactness is not needed. */
struct amounts {
	double of[COLUMNS];
};

/* Which sides give a function any weight. A set, with a bit for each column. */
enum presence { ON_NEITHER, ONLY_BEFORE, ONLY_AFTER, ON_BOTH };

/*
 * A function's own weight is its self weight, with that of its callees that only one side has. So
 * extracting, inlining or renaming a callee does not change it.
 */
enum quantity { SELF, OWN, TOTAL, QUANTITIES };

struct quantities {
	struct amounts of[QUANTITIES];
};

struct ancestry {
	/* The outermost node of this stack that has the same label: itself, but for recursion. */
	uint32_t first;
	/* The nearest node, from this one up, whose function is on both sides, or NONE. */
	uint32_t paired;
};

struct lineage {
	const struct call_tree *tree;
	size_t labels;
	uint8_t *presence;      /* By label. */
	struct ancestry *nodes; /* By node. */
};

/* Every label must be under the number given. */
struct lineage lineage_of(const struct call_tree *tree, size_t labels);
/* Call it when the tree has changed. */
void lineage_update(struct lineage *l, size_t labels);
/* The label whose own weight holds a node's self weight, or NONE. */
uint32_t lineage_paired_label(const struct lineage *l, uint32_t node);
/* From each node's self weight, sets its total, perhaps in place, and each label's quantities. */
void lineage_weigh(const struct lineage *l, const struct amounts *self, struct amounts *total,
    struct quantities *of_label);
void lineage_free(struct lineage *l);

/* Returns each node's self weights, which the caller frees. */
struct amounts *amounts_of_tree(const struct call_tree *tree);

static inline struct amounts
amounts_of(const struct count *counts)
{
	return (struct amounts){ { count_real(counts[BEFORE]), count_real(counts[AFTER]) } };
}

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
