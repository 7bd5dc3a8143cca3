/* The paths and URLs in frames. Both slashes separate directories. */
#ifndef COMMON_FRAME_PATH_H
#define COMMON_FRAME_PATH_H

#include "common/base/text.h"

/* No real directory is longer. Work that is quadratic in a path stops here. */
#define PATH_BYTES_MAX 4096

static inline bool
is_separator(char c)
{
	return c == '/' || c == '\\';
}

struct text path_base(struct text path);
/* Up to and including the last separator. */
struct text path_directory(struct text path);
/* The last n components, or all if there are fewer. */
struct text path_tail(struct text path, size_t n);
/* Takes the next component, and the separator after it, off the front. */
struct text path_take(struct text *path);
/* Whether it starts like "node:" or "https:". A drive letter is no scheme. */
bool path_has_scheme(struct text path);
/* Whether it starts with a separator or a drive. */
bool path_is_absolute(struct text path);
bool path_is_library(struct text path);
/* Whether it is a source file of a language that runs on the JVM. */
bool path_is_java(struct text path);
/* Drops the " (deleted)" with which Linux marks a file that was replaced while it was mapped. */
struct text path_without_deleted(struct text path);
/* Drops a query string. */
struct text path_without_query(struct text path);
/* Appends the text with its %XX escapes decoded. */
void path_percent_decode(struct buf *out, struct text encoded);
/* Appends a URL as it is, or a file: URL as a plain path. */
void path_from_url(struct buf *out, struct text url);

#endif
