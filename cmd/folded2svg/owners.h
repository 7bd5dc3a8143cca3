/* Whose code each frame is, which is what its colour says. */
#ifndef CMD_FOLDED2SVG_OWNERS_H
#define CMD_FOLDED2SVG_OWNERS_H

#include "cmd/folded2svg/summary.h"

/* Packages are numbered from OWNER_PACKAGES. */
enum { OWNER_APP, OWNER_RUNTIME, OWNER_KERNEL, OWNER_GC, OWNER_OTHER, OWNER_PACKAGES };

struct owners {
	struct intern packages;
	uint32_t *of_key;
};

/* A class of picture.css. */
struct colour {
	char name[12];
};

/* Goes by the frames as they were read, so that a key with no path left has an owner too. */
void owners_find(struct owners *o, const struct model *m);
uint32_t owners_count(const struct owners *o);
/* Appends the name, fit to be shown. */
void owners_add_name(struct buf *out, const struct owners *o, uint32_t owner);
/* A package's depends on its name alone. */
struct colour owners_colour(const struct owners *o, uint32_t owner);
void owners_free(struct owners *o);

/* What the collector calls in the runtime is collection too. */
static inline uint32_t
owner_under(uint32_t caller, uint32_t own)
{
	return caller == OWNER_GC && own == OWNER_RUNTIME ? OWNER_GC : own;
}

#endif
