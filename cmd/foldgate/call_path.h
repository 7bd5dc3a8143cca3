/* Call paths, cut down to what a reader needs. */
#ifndef FOLDGATE_CALL_PATH_H
#define FOLDGATE_CALL_PATH_H

#include "common/stack/call_tree.h"

#define CALL_PATH_FRAMES 6

struct call_path {
	uint32_t labels[CALL_PATH_FRAMES]; /* The leaf first. */
	size_t len;
	bool rooted; /* Otherwise there are more callers. */
};

/* The end of one stack. */
struct call_path call_path_of_node(const struct call_tree *tree, uint32_t node);
/* Appends "a -> b -> c", as Markdown outside a table or for a terminal. */
void call_path_format(
    struct buf *out, const struct call_path *trail, const struct intern *names, bool markdown);

#endif
