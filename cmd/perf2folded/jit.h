/* Reads the names that virtual machines give perf for the code that they compile. */
#ifndef PERF2FOLDED_JIT_H
#define PERF2FOLDED_JIT_H

#include "common/frame/frame.h"

/* The frame's texts lie in the symbol or in the buffer. */
struct frame jit_parse(struct text symbol, struct buf *scratch);

#endif
