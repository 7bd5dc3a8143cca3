/* Counts the events of a recording that measure one thing. */
#ifndef JFR2FOLDED_FOLD_H
#define JFR2FOLDED_FOLD_H

#include "common/convert/converter.h"

enum measure { MEASURE_CPU, MEASURE_ALLOC, MEASURE_LOCK, MEASURE_WALL, MEASURES };

/* In that order, and ending in NULL. */
extern const char *const measure_names[];

/* Reads a file, and closes the stream. The settings are an enum measure. */
void fold_recording(struct converter *c, struct byte_stream *input, void *settings);

#endif
