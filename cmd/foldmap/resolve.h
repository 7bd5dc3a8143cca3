/* Joins a relative path to the file that it is seen from. */
#ifndef FOLDMAP_RESOLVE_H
#define FOLDMAP_RESOLVE_H

#include "common/base/text.h"

/* Appends a relative path as seen from the file at base, without "." and ".." steps. */
void path_resolve(struct buf *out, struct text base, struct text relative);

#endif
