/* The hint that names could be restored from a source map. */
#ifndef FOLDMD_MINIFIED_H
#define FOLDMD_MINIFIED_H

#include "cmd/foldmd/report.h"

void minified_plan(struct report *r, struct section s);

#endif
