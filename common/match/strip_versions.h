/* Takes out of names and paths what changes from one build to the next. */
#ifndef COMMON_MATCH_STRIP_VERSIONS_H
#define COMMON_MATCH_STRIP_VERSIONS_H

#include "common/frame/frame.h"

/* Appends a name without the suffixes that compilers and machines generate, or a thread's id. */
void strip_name(struct buf *out, struct text name);
/* Appends a path with as many components, but no hashes, versions or query, and only "/". */
void strip_path(struct buf *out, struct text path);
/* Appends a frame at the level of functions, without the numbers of generated Java classes. */
void strip_key(struct buf *out, struct text frame);
/*
 * Like frame_parse and frame_format, but a span such as "Source: /src/a.h" has that file as its
 * path.
 */
struct frame strip_parse(struct text key);
void strip_format(struct buf *out, const struct frame *f);

#endif
