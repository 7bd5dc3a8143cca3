/* Reads the numbers and strings of a chunk. An error names the file and the byte. */
#ifndef JFR2FOLDED_CURSOR_H
#define JFR2FOLDED_CURSOR_H

#include "common/base/text.h"

/* What is left of an event. */
struct cursor {
	const char *at, *end;
	const struct origin *origin;
};

/* Where a chunk lies, in memory and in its file. */
struct origin {
	const char *file, *start;
	uint64_t offset;
};

_Noreturn void cursor_fail(const struct cursor *c, const char *cause);
struct text cursor_take(struct cursor *c, uint64_t n);
uint64_t cursor_varint(struct cursor *c);
/* A number of things that follow, each of a byte or more. */
uint32_t cursor_count(struct cursor *c);
/* Takes an event off the front, and returns what follows its size. */
struct cursor cursor_event(struct cursor *c);
/*
 * Takes a string, and appends it as UTF-8 unless the buffer is NULL. Returns false if it is in the
 * pool of strings, and then leaves its id to be read.
 */
bool cursor_string(struct cursor *c, struct buf *out);

#endif
