/* Temporary files that have no name, so that nothing can leave them behind. */
#ifndef COMMON_IO_SCRATCH_H
#define COMMON_IO_SCRATCH_H

#include "common/base/text.h"

/* Returns a descriptor, and sets what messages should call it. NULL is TMPDIR, or else /tmp. */
int scratch_open(const char *directory, struct buf *name);

#endif
