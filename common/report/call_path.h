/* Call paths, cut down to what a reader needs. */
#ifndef COMMON_REPORT_CALL_PATH_H
#define COMMON_REPORT_CALL_PATH_H

#include "common/stack/call_tree.h"

#define CALL_PATH_FRAMES 6

struct call_path {
	uint32_t labels[CALL_PATH_FRAMES]; /* The leaf first. */
	size_t len;
	bool rooted; /* Otherwise there are more callers. */
};

/*
 * Finds the callers through which most of a label's self weight comes. The weight that counts is
 * the sum of the columns, each times its factor: -1 and 1 follow a growth.
 */
struct call_path call_path_find(const struct call_tree *tree, const struct intern *names,
    uint32_t label, const long double *factors);
/* The end of one stack. */
struct call_path call_path_of_node(const struct call_tree *tree, uint32_t node);
/* Appends "a -> b -> c", as Markdown outside a table or for a terminal. */
void call_path_format(
    struct buf *out, const struct call_path *trail, const struct intern *names, bool markdown);
/* Appends a key's name. One that says nothing, "(anonymous)", gets its file's name and line. */
void call_path_short_name(struct buf *out, struct text key, bool always_locate);

#endif
