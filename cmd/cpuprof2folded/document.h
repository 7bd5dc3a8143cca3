/* Tells the kinds of file apart by their keys, and folds whichever it finds. */
#ifndef CPUPROF2FOLDED_DOCUMENT_H
#define CPUPROF2FOLDED_DOCUMENT_H

#include "cmd/cpuprof2folded/fold.h"

void document_convert(const char *path, const struct fold_options *options, struct sink *sink);

#endif
