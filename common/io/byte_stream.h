/* A stream of bytes. Decoders are sources that read from another. */
#ifndef COMMON_IO_BYTE_STREAM_H
#define COMMON_IO_BYTE_STREAM_H

#include "common/base/text.h"

#define SOURCE_PEEK_MAX 16

struct source {
	const char *name; /* For messages. Borrowed. */
	/* Gives at least one byte, unless the stream has ended. */
	size_t (*pull)(struct source *self, char *out, size_t size);
	/* Frees what the source holds, but not the source itself. May be NULL. */
	void (*release)(struct source *self);
	struct source *below; /* Owned. May be NULL. */
	char ahead[SOURCE_PEEK_MAX];
	size_t ahead_len;
	bool ended;
};

/* Returns 0 only at the end. */
size_t source_read(struct source *s, char *out, size_t size);
/* Returns less than size only at the end. */
size_t source_fill(struct source *s, char *out, size_t size);
/* Appends everything that is left. */
void source_slurp(struct source *s, struct buf *out);
/* Whether these bytes, at most SOURCE_PEEK_MAX, come next. */
bool source_starts(struct source *s, struct text magic);
/* Likewise, but consumes them. */
bool source_skip(struct source *s, struct text magic);
/* Closes and frees the source and all below it. */
void source_close(struct source *s);

/* The bytes are borrowed until the source is closed. */
struct source *source_of_text(const char *name, struct text bytes);
struct source *source_gunzip(struct source *below);
/* Gives UTF-8. The byte order mark must have been consumed. */
struct source *source_utf16(struct source *below, bool big_endian);

#endif
