/* A line of a stack, in any of the ways that bpftrace and bcc print one. */
#ifndef BPFTRACE2FOLDED_FRAME_H
#define BPFTRACE2FOLDED_FRAME_H

#include "common/convert/native.h"

/* A trimmed line: any of a number, an address, "SYMBOL+OFFSET", and a module or a source. */
struct native_frame frame_of_line(struct text line);
/* Whether a trimmed line has an offset or an address, as no message of bpftrace has. */
bool frame_is_sure(struct text line);
/* Returns the offset of a final "[MODULE]", as bcc writes it, or NOT_FOUND. */
size_t frame_find_bcc_module(struct text line);
/* Some versions of bcc print names as Python's b'name'. */
struct text frame_unquote(struct text name);

#endif
