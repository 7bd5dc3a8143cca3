/* Decodes UTF-16, as PowerShell and Notepad write it. */
#ifndef COMMON_IO_UTF16_H
#define COMMON_IO_UTF16_H

#include "common/io/byte_stream.h"

/* Gives UTF-8. The byte order mark must have been consumed. */
struct byte_stream *bytes_utf16(struct byte_stream *below, bool big_endian);

#endif
