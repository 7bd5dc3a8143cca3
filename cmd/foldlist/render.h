/* The two forms of foldlist's output. */
#ifndef FOLDLIST_RENDER_H
#define FOLDLIST_RENDER_H

#include "cmd/foldlist/lines.h"
#include "cmd/foldlist/sources.h"

/* It puts the lines in the order in which it shows them. */
void render_table(struct listing *l, struct sources *sources);
void render_grep(const struct listing *l, struct sources *sources);

#endif
