/* The one writer of folded text. */
#ifndef COMMON_FOLDED_WRITER_H
#define COMMON_FOLDED_WRITER_H

#include "common/folded/header.h"

/* Writes a line to the output, with one count or two. */
void writer_line(struct text stack, const struct count *counts, size_t columns);

/* Writes the header line. */
void header_write(const struct header *h, size_t columns);

#endif
