/* A stream of bytes. Decoders are streams that read from another. */
#ifndef COMMON_IO_BYTE_STREAM_H
#define COMMON_IO_BYTE_STREAM_H

#include "common/base/text.h"

struct byte_stream {
	const char *name; /* For messages. Borrowed. */
	/* Gives at least one byte, unless the stream has ended. */
	size_t (*pull)(struct byte_stream *self, char *out, size_t size);
	/* Frees what the stream holds, but not the stream itself. May be NULL. */
	void (*release)(struct byte_stream *self);
	struct byte_stream *below; /* Owned. May be NULL. */
	struct buf ahead;          /* What was peeked at. */
	size_t taken; /* How much of that has since been read. Raise it to skip more. */
	bool ended;
};

/* The bytes are borrowed until the stream is closed. */
struct byte_stream *bytes_of_text(const char *name, struct text bytes);
/* Returns 0 only at the end. */
size_t bytes_read(struct byte_stream *s, char *out, size_t size);
/* Returns the next n bytes or more, unless the stream ends first. Valid until the next call. */
struct text bytes_peek(struct byte_stream *s, size_t n);
/* Whether these bytes come next. */
bool bytes_starts(struct byte_stream *s, struct text magic);
/* Likewise, but consumes them. */
bool bytes_skip(struct byte_stream *s, struct text magic);
/* Returns less than size only at the end. */
size_t bytes_fill(struct byte_stream *s, char *out, size_t size);
/* Appends everything that is left. */
void bytes_slurp(struct byte_stream *s, struct buf *out);
/* Closes and frees the stream and all below it. */
void bytes_close(struct byte_stream *s);

#endif
