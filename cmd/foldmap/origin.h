/* Takes a frame of generated code back to its source. */
#ifndef FOLDMAP_ORIGIN_H
#define FOLDMAP_ORIGIN_H

#include "cmd/foldmap/locate.h"
#include "common/folded/sanitize.h"

/* Ready when zeroed. */
struct origins {
	struct locator locator;
	bool any_mapped;
	struct intern scripts;
	struct ids map_of; /* By script: an index into the locator's maps, or NONE. */
	struct buf path;
	struct sanitizer sanitizer;
};

/* Returns the frame respelled, valid until the next call; or as it is, if nothing maps it. */
struct text origins_map(struct origins *o, struct text frame);
void origins_free(struct origins *o);

#endif
