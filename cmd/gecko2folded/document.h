/* Walks a file's processes and threads, and folds each thread as soon as it can. */
#ifndef GECKO2FOLDED_DOCUMENT_H
#define GECKO2FOLDED_DOCUMENT_H

#include "cmd/gecko2folded/fold.h"

/* If the settings name no symbols, any that lie beside the file are used. */
void document_read(struct converter *c, struct byte_stream *input, void *settings);

#endif
