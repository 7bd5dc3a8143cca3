/* Substitutions in the manner of sed: s|RE|TEXT|FLAGS. */
#ifndef FOLDMAP_SUBST_H
#define FOLDMAP_SUBST_H

#include "common/base/pattern.h"

struct subst {
	struct pattern pattern;
	struct buf text; /* With the groups as a NUL and a number. */
	bool global;
};

/* Empty when zeroed. */
struct substs {
	struct subst *at;
	size_t len, cap;
	struct buf result;
};

/* A bad substitution is an error that quotes it. The option's name is borrowed. */
void substs_add(struct substs *all, const char *option, const char *expression);
/* Applies each in turn. */
void substs_apply(struct substs *all, struct buf *subject);
/* Warns of those that never matched, and frees all. */
void substs_finish(struct substs *all);

#endif
