/* Decompression of input, and compression of output. */
#ifndef COMMON_IO_GZIP_H
#define COMMON_IO_GZIP_H

#include "common/io/byte_stream.h"

struct gzip;

/* Takes over the stream below. */
struct byte_stream *bytes_gunzip(struct byte_stream *below);

/* The name is borrowed until gzip_close. */
struct gzip *gzip_open(int fd, const char *name);
void gzip_write(struct gzip *g, struct text bytes);
/* Ends the stream, and leaves the descriptor open. */
void gzip_close(struct gzip *g);

#endif
