/* A chunk's metadata: the layout of its events and values, which differs with each writer. */
#ifndef JFR2FOLDED_TYPES_H
#define JFR2FOLDED_TYPES_H

#include "cmd/jfr2folded/cursor.h"
#include "common/base/intern.h"

enum encoding { ENCODING_FIELDS, ENCODING_STRING, ENCODING_VARINT, ENCODING_FIXED };

struct field {
	uint32_t name, type;
	bool is_array;
	bool pooled; /* It holds the id of a value in the pool of its type. */
};

struct type {
	uint32_t name; /* NONE for a type that is used, but not described. */
	enum encoding encoding;
	uint32_t size; /* If fixed. */
	uint32_t first_field, fields;
};

/* Empty when zeroed. Types are numbered densely, and names are among the words. */
struct types {
	struct intern words;
	struct pairs ids; /* The halves of each type's id in the file. */
	VEC(struct type) all;
	VEC(struct field) fields;
};

/* Reads the event of metadata, from after its type. */
void types_read(struct types *t, struct cursor *c);
/* These return NONE for what the metadata lacks. */
uint32_t types_by_id(const struct types *t, uint64_t id);
uint32_t types_by_name(const struct types *t, const char *name);
void types_skip_field(const struct types *t, struct cursor *c, const struct field *f);
void types_free(struct types *t);

#endif
