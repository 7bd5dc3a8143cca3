/* Joins a relative path or URL to the file that it is seen from. */
#ifndef FOLDMAP_RESOLVE_H
#define FOLDMAP_RESOLVE_H

#include "common/base/text.h"

/* Appends a relative path as seen from the file at base, without "." and ".." steps. */
void resolve_path(struct buf *out, struct text base, struct text relative);
/*
 * Appends where a URL in the file at base leads. A local file becomes a plain path, with its
 * escapes decoded, and anything else stays a URL.
 */
void resolve_url(struct buf *out, struct text base, struct text url);
/* Drops a URL's query and fragment. */
struct text resolve_without_suffix(struct text url);

#endif
