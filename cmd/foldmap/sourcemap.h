/* A source map, as ECMA-426 defines it. An index map's sections are joined into one. */
#ifndef FOLDMAP_SOURCEMAP_H
#define FOLDMAP_SOURCEMAP_H

#include "cmd/foldmap/segments.h"
#include "common/json/string_table.h"

/* Empty when zeroed. */
struct sourcemap {
	struct segments segments;
	struct strings sources; /* With the source root before them; empty for null. */
	struct strings names;
};

/* Takes over the source. A fault in a field that is used is an error. */
void sourcemap_read(struct sourcemap *map, struct byte_stream *source);
void sourcemap_free(struct sourcemap *map);

#endif
