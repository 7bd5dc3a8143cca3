/* Writes profile.proto, uncompressed, to the output. */
#ifndef FOLDED2PPROF_PROTO_H
#define FOLDED2PPROF_PROTO_H

#include "common/export/exporter.h"

/* There is a name for each column, and the counts are whole. */
void proto_write(const struct export *e, const struct text *types);

#endif
