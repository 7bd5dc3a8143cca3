/* The maps that -m offers, and which of them serves a script. */
#ifndef FOLDMAP_OFFERS_H
#define FOLDMAP_OFFERS_H

#include "common/base/intern.h"
#include "common/io/paths.h"

/* The best of the maps whose paths end in the same components. */
struct offer {
	size_t path;
	uint32_t option; /* Which -m it came from. */
	bool tied;
};

/* Ready when zeroed. */
struct offers {
	uint32_t options;
	struct paths paths;
	struct intern components;
	struct pairs endings;   /* A tree: a shorter ending, and the component before it. */
	VEC(struct offer) best; /* By ending. */
	struct buf decoded;
};

/* Gives "dist/app.js" for "dist/app.js.map", and nothing for a name that is not a map's. */
struct text offers_script_of(struct text map);
/* Offers a map, or all those under a directory. */
void offers_add(struct offers *all, const char *path);
/* Returns the map with the script's name whose directories end most like the script's, or NULL. */
const char *offers_choose(struct offers *all, struct text script);
void offers_free(struct offers *all);

#endif
