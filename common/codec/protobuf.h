/* Protobuf's wire format. A fault in what is read is an error that names the file and the byte. */
#ifndef COMMON_CODEC_PROTOBUF_H
#define COMMON_CODEC_PROTOBUF_H

#include "common/io/byte_stream.h"

/* What is left of a message. */
struct wire {
	struct text rest;
	const char *file;
	uint64_t offset; /* Of the rest, in the file. */
};

struct wire_field {
	uint64_t number;
	bool has_length;
	uint64_t value;    /* A varint's. */
	struct wire bytes; /* Its content, or else the varint itself: either way, packed numbers. */
};

_Noreturn void wire_fail(const struct wire *w, const char *format, ...) PRINTF_LIKE(2, 3);
uint64_t wire_take_varint(struct wire *w);
/* Returns false at the end. Fields of a fixed size come with the number 0, to be ignored. */
bool wire_next(struct wire *w, struct wire_field *f);
/* Likewise for a message that is a whole stream. The field is valid until the next call. */
bool wire_next_in_stream(struct byte_stream *s, uint64_t *offset, struct wire_field *f);
/* Returns the content of a field, which must have a length. */
struct wire wire_content(const struct wire_field *f);
/* Sets values[N] to field N of a message, where that is a varint and N is under n; or else to 0. */
void wire_read_numbers(const struct wire_field *message, uint64_t *values, size_t n);

void wire_add_varint(struct buf *out, uint64_t n);
/* Leaves out a 0, which is the default. */
void wire_put_number(struct buf *out, unsigned field, uint64_t n);
void wire_put_bytes(struct buf *out, unsigned field, struct text bytes);

#endif
