/* Opens a file as folded text, by running its converter if it is a profile. */
#ifndef COMMON_FOLDED_OPEN_H
#define COMMON_FOLDED_OPEN_H

#include "common/folded/reader.h"
#include "common/io/byte_stream.h"

/* Converted text starts with a header. The path is borrowed until the stream is closed. */
struct byte_stream *open_folded(
    const char *path, const struct reader_options *options, bool *converted);

#endif
