/* Finds the source map of a script, and loads each map once. */
#ifndef FOLDMAP_LOCATE_H
#define FOLDMAP_LOCATE_H

#include "cmd/foldmap/offers.h"
#include "cmd/foldmap/sourcemap.h"

/* The path that cpuprof2folded gives to Hermes bytecode from a bundle with no name. */
#define UNNAMED_BYTECODE "bytecode"

/* Ready when zeroed. */
struct locator {
	bool automatic, strict;
	struct offers offers;
	struct intern loaded;
	VEC(struct sourcemap) maps; /* Numbered like what is loaded. */
};

struct located {
	uint32_t map;      /* An index into the maps, or NONE. */
	bool linked;       /* Whether the script itself names the map. */
	struct buf base;   /* What the map's sources are relative to. */
	struct buf script; /* Where a copy of the script may be. */
};

struct located locator_find(struct locator *l, struct text script);
void locator_free(struct locator *l);

/* Appends the script's code, if there is a copy to read. */
void located_read_script(struct located *found, struct buf *code);
void located_free(struct located *found);

#endif
