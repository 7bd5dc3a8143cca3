/* A tool's one output, buffered. Any failure to write is fatal. */
#ifndef COMMON_IO_OUTPUT_H
#define COMMON_IO_OUTPUT_H

#include "common/base/text.h"

/* NULL and "-" mean standard output. The path is borrowed until output_close. */
void output_open(const char *path);
/* Gzips the output, whatever its name, and refuses a terminal. Call it before writing. */
void output_binary(void);
void output_write(struct text bytes);
void output_string(const char *string);
int output_descriptor(void);
/* Is this the -o file, by any name or link? Its temporary file is a hidden one. */
bool output_replaces(const char *path);
/* Call it last: it makes the -o file appear. */
void output_close(void);

#endif
