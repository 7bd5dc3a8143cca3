/* The JSLB container: slabs of JSON or of binary numbers, which refer to each other. */
#ifndef GECKO2FOLDED_JSLB_H
#define GECKO2FOLDED_JSLB_H

#include "common/io/byte_stream.h"

/*
 * Returns a source of the JSON that the container stands for. The container comes from below,
 * and is held in memory, since slabs can lie in any order.
 */
struct byte_stream *jslb_open(struct byte_stream *below);

#endif
