/* Temporary files that have no name, so that nothing can leave them behind. */
#ifndef COMMON_IO_SCRATCH_H
#define COMMON_IO_SCRATCH_H

#include "common/base/text.h"

/* TMPDIR, or else /tmp. */
const char *scratch_directory(void);
/* Returns a descriptor, and sets what messages should call it. NULL is that directory. */
int scratch_open(const char *directory, struct buf *name);

#endif
