/* The sections of each kind of report, in order. */
#ifndef FOLDMD_CONTENTS_H
#define FOLDMD_CONTENTS_H

#include "cmd/foldmd/report.h"

void contents_plan(struct report *r);

#endif
