/* Spells a profile's locations as frames. */
#ifndef PPROF2FOLDED_FRAMES_H
#define PPROF2FOLDED_FRAMES_H

#include "cmd/pprof2folded/message.h"
#include "common/convert/stacks.h"

/* Returns the stack of each node of the profile's tree. The caller frees the array. */
uint32_t *frames_spell(const struct message *p, struct stacks *stacks);

#endif
