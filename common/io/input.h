/* The one way that tools open what they read. */
#ifndef COMMON_IO_INPUT_H
#define COMMON_IO_INPUT_H

#include "common/io/byte_stream.h"

/* The variable by which a tool tells its converter whose bytes come on standard input. */
#define INPUT_STDIN_NAME "FOLDTOOLS_STDIN_NAME"

/* What messages call a path: "-" is "stdin", unless that variable is set. */
const char *input_name(const char *path);
/*
 * Opens a file, or standard input for "-". The bytes come without gzip, UTF-16 or a byte order
 * mark. The path is borrowed until bytes_close.
 */
struct byte_stream *input_open(const char *path);

/* Appends all of a file, decoded as by input_open. */
void input_slurp(const char *path, struct buf *out);

#endif
