/* Guesses at what an input is, when it is not folded text, to say which tool reads it. */
#ifndef COMMON_FOLDED_DETECT_H
#define COMMON_FOLDED_DETECT_H

#include "common/base/text.h"

/* How much of a file's start sniff_json wants. */
#define SNIFF_BYTES 16384
#define SNIFF_JSLB_MAGIC "\xdc\xdfJSLB\x01\0"

/* Returns advice if the start of a file is JSON, else NULL. */
const char *sniff_json(struct text start);
/* These return a clause to end a message with, or "". */
const char *sniff_binary(struct text start);
const char *sniff_line(struct text line);

#endif
