/* A profile's drop_frames and keep_frames: the functions that its producer wants cut off. */
#ifndef PPROF2FOLDED_PRUNE_H
#define PPROF2FOLDED_PRUNE_H

#include "cmd/pprof2folded/profile.h"
#include "common/base/pattern.h"

struct prune {
	const char *file;          /* Borrowed. */
	struct regex *drop, *keep; /* Or NULL. */
	bool active;
	struct buf scratch;
};

/* It must be zeroed. */
void prune_open(struct prune *prune, const struct profile *p);
bool prune_drops(struct prune *prune, struct text name);
void prune_free(struct prune *prune);

#endif
