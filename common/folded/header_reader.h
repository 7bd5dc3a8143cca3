/* Reads header lines, and sums what they say. */
#ifndef COMMON_FOLDED_HEADER_READER_H
#define COMMON_FOLDED_HEADER_READER_H

#include "common/folded/header.h"

/*
 * Returns false for a comment that is no header. A value that makes no sense is left out, with a
 * warning. One value stands for both sides. The columns are left alone unless the line has them.
 */
bool header_parse(struct text comment, struct place place, struct header *h, size_t *columns);
/*
 * Adds one file's sides to a sum, which knows only what every file said. With swap, a lone side
 * goes to AFTER. Exits if the file measures another kind of thing than those before it.
 */
void header_add(
    struct header *sum, const struct header *more, size_t columns, bool swap, const char *file);
/* Likewise for one side, and with no check. */
void header_add_side(struct header_side *sum, const struct header_side *more);
/* Makes the sum of some runs that of their mean. */
void header_mean(struct header_side *sum, size_t runs);

#endif
