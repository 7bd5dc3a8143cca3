/* Cuts a native or Java name to what a person calls the function. See foldmap(1). */
#ifndef COMMON_FRAME_SHORT_NAME_H
#define COMMON_FRAME_SHORT_NAME_H

#include "common/frame/frame.h"

/* Appends the frame's name, without its location. A script's name is never cut. */
void short_name(struct buf *out, const struct frame *f);

#endif
