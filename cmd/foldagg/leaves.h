/* Looks at nothing but a stack's last frame, which is all that self weights and --leaf need. */
#ifndef FOLDAGG_LEAVES_H
#define FOLDAGG_LEAVES_H

#include "common/profile/grouping.h"

/* Ready when zeroed. */
struct leaves {
	struct patterns wanted; /* If there are any, a leaf must match. */
	struct intern frames;
	struct ids key_of_frame;
};

/* Returns the key of the stack's leaf, or NONE if that is not wanted. */
uint32_t leaves_key(struct leaves *l, struct grouping *grouping, struct text stack);
void leaves_free(struct leaves *l);

#endif
