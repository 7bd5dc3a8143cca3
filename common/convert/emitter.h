/* Writes a call tree as sorted folded text, with no need to sort the lines. */
#ifndef COMMON_CONVERT_EMITTER_H
#define COMMON_CONVERT_EMITTER_H

#include "common/profile/call_tree.h"

void emitter_write(const struct call_tree *tree, const struct intern *labels);

#endif
