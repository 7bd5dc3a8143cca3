/*
 * Finds the functions that a user asks for. Each argument is a pattern; but one that is malformed,
 * or matches no frame at all, is a name as a table, a report or a graph shows it. See foldtools(7).
 */
#ifndef COMMON_REPORT_FINDER_H
#define COMMON_REPORT_FINDER_H

#include "common/base/intern.h"
#include "common/base/pattern.h"

enum found { FOUND_NO, FOUND_MAYBE, FOUND_YES };

struct sought {
	const char *option, *argument; /* Borrowed. */
	struct pattern pattern;        /* Zeroed if the argument is malformed. */
	bool is_name;                  /* It has found a frame as one. */
};

/* Empty when zeroed. */
struct finder {
	VEC(struct sought) sought;
	struct intern candidates; /* The frames that a name may stand for. */
	bool *named;              /* By candidate, once that is settled. */
};

void finder_add(struct finder *f, const char *option, const char *argument);
/* Every frame must be tried before the finder is settled. After that, none is FOUND_MAYBE. */
enum found finder_try(struct finder *f, struct text frame);
/* Whether any argument has matched as a pattern. */
bool finder_matched(const struct finder *f);
/* Returns whether any argument has found a frame as a name. */
bool finder_settle(struct finder *f);
/* Warns of each argument that found nothing, or exits if it is also malformed. */
void finder_check(const struct finder *f);
void finder_free(struct finder *f);

#endif
