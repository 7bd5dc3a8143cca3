/* A line of a stack, in any of the ways that bpftrace and bcc print one. */
#ifndef BPFTRACE2FOLDED_FRAME_H
#define BPFTRACE2FOLDED_FRAME_H

#include "common/convert/native.h"

/* "[#N] [ADDRESS] [SYMBOL[+OFFSET]] [(MODULE)]", trimmed. */
struct native_frame frame_of_line(struct text line);
/* Some versions of bcc print names as Python's b'name'. */
struct text frame_unquote(struct text name);

#endif
