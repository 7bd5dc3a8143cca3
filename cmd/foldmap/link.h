/* Finds the comment that links a script to its source map. */
#ifndef FOLDMAP_LINK_H
#define FOLDMAP_LINK_H

#include "common/base/text.h"

/* Returns the URL, as a slice of the code, or nothing. */
struct text link_find(struct text code);

#endif
