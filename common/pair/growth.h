/* Names the functions at which growth enters a two-column call tree. See foldgate(1). */
#ifndef COMMON_PAIR_GROWTH_H
#define COMMON_PAIR_GROWTH_H

#include "common/pair/lineage.h"

enum growth_kind {
	/* A function's self weight, with that of its callees that only one side has. */
	GROWTH_OWN = 1,
	/* The total of a function that both sides have. */
	GROWTH_CALLS = 2,
	/* The total of one that the base lacks. */
	GROWTH_NEW = 4
};

struct growth {
	struct text key;
	uint32_t label;
	uint32_t node; /* The function's call path with the most of the growth. */
	enum growth_kind kind;
	double amount; /* Less what only moved here, or a function named before accounts for. */
};

/* The largest first, and no function twice. */
struct growths {
	struct growth *at;
	size_t len, cap;
};

struct growth_query {
	const struct call_tree *tree;
	const struct intern *names;
	double least; /* A smaller amount is not named. */
	/* These may be NULL. */
	const struct amounts *self; /* By node, to stand in for the tree's weights. */
	const uint8_t *kinds;       /* By label: the set of kinds that may be named. */
};

/* The caller frees the array. */
struct growths growth_find(const struct growth_query *query);

#endif
