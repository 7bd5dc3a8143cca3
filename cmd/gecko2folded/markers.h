/* Raw files keep allocations among their markers. */
#ifndef GECKO2FOLDED_MARKERS_H
#define GECKO2FOLDED_MARKERS_H

#include "cmd/gecko2folded/thread.h"

/* Reads a raw thread's "markers", keeping just the allocations of one kind, as a table. */
void markers_read(struct table *allocations, struct json *j, enum weight weight);

#endif
