/* Takes a frame of generated code back to its source. */
#ifndef FOLDMAP_ORIGIN_H
#define FOLDMAP_ORIGIN_H

#include "cmd/foldmap/classes.h"
#include "cmd/foldmap/locate.h"
#include "common/folded/sanitize.h"

struct script {
	struct located located;
	bool scanned; /* For its classes, which happens when a frame first needs them. */
	struct classes classes;
};

/* Ready when zeroed. */
struct origins {
	struct locator locator;
	bool any_mapped;
	struct intern script_paths;
	VEC(struct script) scripts; /* Numbered like their paths. */
	struct buf path;
	struct sanitizer sanitizer;
};

/* Returns the frame respelled, valid until the next call; or as it is, if nothing maps it. */
struct text origins_map(struct origins *o, struct text frame);
void origins_free(struct origins *o);

#endif
