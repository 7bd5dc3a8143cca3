/*
 * Names constructors. V8 calls one by its class's name, which a map has only where the class
 * starts. That place is found in the script if there is a copy, and otherwise from the map's own
 * layout.
 */
#ifndef FOLDMAP_CLASSES_H
#define FOLDMAP_CLASSES_H

#include "cmd/foldmap/sourcemap.h"
#include "common/base/intern.h"
#include "common/frame/frame.h"

/* A line and a column count from 0, and a column in UTF-16 units, as in a map. */
struct class_start {
	uint32_t name; /* Among the names: the one that V8 uses. */
	uint32_t line, column,
	    binding; /* The columns of that name and of B in "B=class", or NONE. */
};

/* Empty when zeroed. */
struct classes {
	struct intern names;
	struct pairs constructors;      /* The line and column where V8 places each. */
	VEC(struct class_start) starts; /* By constructor. */
};

void classes_scan(struct classes *all, struct text code);
/* Returns the class's original name if the frame is surely a constructor, or else nothing. */
struct text classes_name(
    const struct classes *all, const struct sourcemap *map, const struct frame *f);
void classes_free(struct classes *all);

#endif
