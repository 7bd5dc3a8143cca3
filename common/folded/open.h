/* Opens a file as folded text, by running its converter if it is a profile. */
#ifndef COMMON_FOLDED_OPEN_H
#define COMMON_FOLDED_OPEN_H

#include "common/io/byte_stream.h"

enum conversion_policy {
	CONVERT_PIPED,
	CONVERT_FIRST, /* All of it, before anything is read: for tools that write as they go. */
	CONVERT_NEVER
};

/* Converted text starts with a header. The path is borrowed until the stream is closed. */
struct byte_stream *open_folded(const char *path, enum conversion_policy policy, bool *converted);

#endif
