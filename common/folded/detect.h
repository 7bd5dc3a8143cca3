/* Guesses at what an input is, when it is not folded text, to say which tool reads it. */
#ifndef COMMON_FOLDED_DETECT_H
#define COMMON_FOLDED_DETECT_H

#include "common/base/text.h"

/* How much of a file's start detect_json wants. */
#define DETECT_BYTES 16384
#define DETECT_JSLB_MAGIC "\xdc\xdfJSLB\x01\0"

/* Returns advice if the start of a file is JSON, else NULL. */
const char *detect_json(struct text start);
/* These return a clause to end a message with, or "". */
const char *detect_binary(struct text start);
const char *detect_line(struct text line);

#endif
