/* Finds the source map of a script, and loads each map once. */
#ifndef FOLDMAP_LOCATE_H
#define FOLDMAP_LOCATE_H

#include "cmd/foldmap/sourcemap.h"
#include "common/base/intern.h"
#include "common/io/paths.h"

struct offer {
	size_t path;     /* Among the offered paths. */
	uint32_t option; /* Which -m it came from. */
	uint32_t next;   /* With the same name, or NONE. */
};

/* Ready when zeroed. */
struct locator {
	bool automatic;
	uint32_t options;
	struct paths offered;
	VEC(struct offer) offers;
	struct intern script_names;
	struct ids first_offer; /* By script name. */
	struct intern loaded;
	VEC(struct sourcemap) maps; /* Numbered like what is loaded. */
};

/* Offers a map, or all those under a directory. */
void locator_offer(struct locator *l, const char *path);
/* Returns the index of the script's map, or NONE. */
uint32_t locator_find(struct locator *l, struct text script);
void locator_free(struct locator *l);

#endif
