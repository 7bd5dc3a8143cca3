/* Makes a thread of each profile, from its samples or from the spans between its events. */
#ifndef SPEEDSCOPE2FOLDED_FOLD_H
#define SPEEDSCOPE2FOLDED_FOLD_H

#include "cmd/speedscope2folded/document.h"
#include "common/convert/converter.h"

void fold_document(struct converter *c, const struct document *d);

#endif
