/* Streams from bytes in memory, and bytes in memory from streams. */
#ifndef COMMON_IO_IN_MEMORY_H
#define COMMON_IO_IN_MEMORY_H

#include "common/io/byte_stream.h"

/* The bytes are borrowed until the stream is closed. */
struct byte_stream *bytes_of_text(const char *name, struct text bytes);
/* Returns less than size only at the end. */
size_t bytes_fill(struct byte_stream *s, char *out, size_t size);
/* Appends everything that is left. */
void bytes_slurp(struct byte_stream *s, struct buf *out);
/* Appends all of a file, decoded as by input_open. */
void input_slurp(const char *path, struct buf *out);

#endif
