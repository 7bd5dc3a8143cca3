/* Turns what a run's profiler left into folded text, with the run's times in its header. */
#ifndef FOLDRUN_FOLD_H
#define FOLDRUN_FOLD_H

#include "cmd/foldrun/run.h"
#include "common/folded/header.h"

struct folded_run {
	struct header header;
	struct stream *lines;
	uint32_t share; /* What the weights are to be multiplied by, in millionths. */
};

/* Exits if the profile cannot be read, or has no weight. A round of 0 is left out. */
struct folded_run fold_read(const struct run *r, uint64_t round);
/* Writes it to the output, and frees it. */
void fold_write(const struct folded_run *f);

#endif
