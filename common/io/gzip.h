/* Compression of output. Decompression is bytes_gunzip. */
#ifndef COMMON_IO_GZIP_H
#define COMMON_IO_GZIP_H

#include "common/base/text.h"

struct gzip;

/* The name is borrowed until gzip_close. */
struct gzip *gzip_open(int fd, const char *name);
void gzip_write(struct gzip *g, struct text bytes);
/* Ends the stream, and leaves the descriptor open. */
void gzip_close(struct gzip *g);

#endif
