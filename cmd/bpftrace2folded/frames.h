/* A line of a stack, in any of the ways that bpftrace and bcc print one. */
#ifndef BPFTRACE2FOLDED_FRAMES_H
#define BPFTRACE2FOLDED_FRAMES_H

#include "common/convert/native.h"

/* A trimmed line: any of a number, an address, "SYMBOL+OFFSET", and a module or a source. */
struct native_frame frames_parse(struct text line);
/* Whether a trimmed line has an offset or an address, as no message of bpftrace has. */
bool frames_is_sure(struct text line);
/* Returns the offset of a final "[MODULE]", as bcc writes it, or NOT_FOUND. */
size_t frames_find_bcc_module(struct text line);
/* Some versions of bcc print names as Python's b'name'. */
struct text frames_unquote(struct text name);

#endif
