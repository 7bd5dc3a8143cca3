/* The longest line that any tool reads or writes. */
#ifndef COMMON_IO_LINE_LIMIT_H
#define COMMON_IO_LINE_LIMIT_H

#define LINE_BYTES_MAX ((size_t)64 << 20)
#define LINE_TOO_LONG "a line is longer than the limit of 64 MiB"

#endif
