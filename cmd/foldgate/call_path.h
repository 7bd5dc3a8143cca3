/* Call paths, cut down to what a reader needs. */
#ifndef FOLDGATE_CALL_PATH_H
#define FOLDGATE_CALL_PATH_H

#include "common/profile/call_tree.h"

/* Appends the end of a node's stack, as "a > b > c", for Markdown outside a table or a terminal. */
void call_path_add(struct buf *out, const struct call_tree *tree, uint32_t node,
    const struct intern *names, bool markdown);

#endif
