/* Names the functions at which growth enters a two-column call tree. See foldgate(1). */
#ifndef COMMON_COMPARE_GROWTH_H
#define COMMON_COMPARE_GROWTH_H

#include "common/match/lineage.h"

enum growth_kind {
	GROWTH_OWN = 1,   /* In a function's own weight. */
	GROWTH_CALLS = 2, /* In the total of a function that both sides have. */
	GROWTH_NEW = 4    /* In the total of one that only the heavier side has. */
};

struct growth {
	struct text key;
	uint32_t label;
	uint32_t admitted; /* The same function, or the adapter that hands it its work. */
	uint32_t node;     /* The function's call path with the most of the growth. */
	enum growth_kind kind;
	double amount; /* Less what only moved here, or a function named before accounts for. */
};

/* No function is among them twice. */
struct growths {
	struct growth *at;
	size_t len, cap;
};

struct growth_query {
	const struct lineage *lineage;
	const struct intern *names;
	const struct amounts *self; /* By node. */
	const uint8_t *kinds;       /* By label: the set of kinds that may be named. */
	double least;               /* A smaller amount is not named. */
	size_t heavier;             /* AFTER; or BEFORE, to find where weight was saved. */
};

/* The caller frees the array. */
struct growths growth_find(const struct growth_query *query);

#endif
