/* The three forms of a verdict. */
#ifndef FOLDGATE_RENDER_H
#define FOLDGATE_RENDER_H

#include "cmd/foldgate/wording.h"

void render_table(const struct ruling *o);
void render_markdown(const struct ruling *o);
void render_json(const struct ruling *o);

#endif
