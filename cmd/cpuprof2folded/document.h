/* Tells the kinds of file apart by their keys, and folds whichever it finds. */
#ifndef CPUPROF2FOLDED_DOCUMENT_H
#define CPUPROF2FOLDED_DOCUMENT_H

#include "cmd/cpuprof2folded/fold.h"

void document_read(struct converter *c, struct byte_stream *input, void *settings);

#endif
