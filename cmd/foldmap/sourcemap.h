/* A source map, as ECMA-426 defines it. An index map's sections are joined into one. */
#ifndef FOLDMAP_SOURCEMAP_H
#define FOLDMAP_SOURCEMAP_H

#include "cmd/foldmap/segments.h"
#include "common/codec/json_strings.h"

/* Empty when zeroed. */
struct sourcemap {
	struct segments segments;
	struct strings sources; /* With the source root before them; empty for null. */
	struct strings names;
	bool of_bytecode; /* Hermes made it, so a column is an address. */
	struct buf fault; /* The first in its segments, if any. */
};

/*
 * Takes over the source. A fault in a field that is used is an error; in a segment, it is a warning
 * unless strict.
 */
void sourcemap_read(struct sourcemap *map, struct byte_stream *source, bool strict);
void sourcemap_free(struct sourcemap *map);

/* Empty for a segment with no name. */
static inline struct text
sourcemap_name(const struct sourcemap *map, const struct segment *s)
{
	return s->name != NONE ? strings_at(&map->names, s->name) : TEXT("");
}

#endif
