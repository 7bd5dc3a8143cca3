/* A recording is chunks, end to end. Each stands alone, with its own types and pools of values. */
#ifndef JFR2FOLDED_CHUNK_H
#define JFR2FOLDED_CHUNK_H

#include "cmd/jfr2folded/types.h"
#include "common/io/byte_stream.h"

/* Set the file of the origin, and zero the rest. */
struct chunk {
	struct origin origin;
	struct buf bytes;
	bool is_cut_off;
	uint64_t start_ns, duration_ns, start_ticks, ticks_per_second;
	struct cursor events; /* All of them. */
	struct types types;
	struct intern pooled;       /* Each value's type and id. */
	VEC(const char *) place_of; /* By those. */
};

/* An event, or what a field holds. */
struct value {
	uint32_t type;   /* NONE if there is no such field, or its pool lacks the value. */
	uint32_t pooled; /* A small number that the chunk's pools know it by, or NONE. */
	uint32_t items;  /* If it is the first of an array: how many there are. */
	struct cursor bytes;
};

/* Reads the next chunk. Returns false at the end, or at one that is cut off. */
bool chunk_next(struct chunk *c, struct byte_stream *input);
void chunk_free(struct chunk *c);

/* Takes the next of some events. */
struct value chunk_take_event(const struct chunk *c, struct cursor *events);
struct value chunk_field(const struct chunk *c, struct value v, struct text name);
/* Steps to the next of an array's items. */
void chunk_next_item(const struct chunk *c, struct value *v);
/* These give 0 or nothing for a value of any other type. */
uint64_t chunk_number(const struct chunk *c, struct value v);
void chunk_add_string(const struct chunk *c, struct value v, struct buf *out);

#endif
