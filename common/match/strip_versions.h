/* Takes out of names and paths what changes from one build to the next. */
#ifndef COMMON_MATCH_STRIP_VERSIONS_H
#define COMMON_MATCH_STRIP_VERSIONS_H

#include "common/base/text.h"

/* Appends a name without the suffixes that compilers and machines generate, or a thread's id. */
void strip_name(struct buf *out, struct text name);
/* Appends a path with as many components, but no hashes, versions or query, and only "/". */
void strip_path(struct buf *out, struct text path);

#endif
