/* Walks a file's processes and threads, and folds each thread as soon as it can. */
#ifndef GECKO2FOLDED_DOCUMENT_H
#define GECKO2FOLDED_DOCUMENT_H

#include "cmd/gecko2folded/fold.h"

/* If the symbols are empty, any that lie beside the file are used. */
void document_convert(const char *path, const struct fold_options *options, struct symbols *symbols,
    struct sink *sink);

#endif
