/* Mends a line of folded text that has control bytes. */
#ifndef COMMON_FOLDED_REPAIR_H
#define COMMON_FOLDED_REPAIR_H

#include "common/base/diag.h"

/*
 * Takes out the colour codes that grep leaves, and makes a space of a NUL inside a name, as PHP's
 * anonymous classes have. Returns the new length. Exits at any other NUL.
 */
size_t repair_line(char *line, size_t len, struct place place);

#endif
