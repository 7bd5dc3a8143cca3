/* Writes the header line to the output. */
#ifndef COMMON_FOLDED_HEADER_WRITER_H
#define COMMON_FOLDED_HEADER_WRITER_H

#include "common/folded/header.h"

void header_write(const struct header *h, size_t columns);

#endif
