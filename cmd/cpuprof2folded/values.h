/* Reads the values that flat and nested nodes both have. */
#ifndef CPUPROF2FOLDED_VALUES_H
#define CPUPROF2FOLDED_VALUES_H

#include "cmd/cpuprof2folded/profile.h"

/* Reads a "positionTicks" array, for a node that is to be filled in. */
void values_read_ticks(struct json *j, struct profile *p, uint32_t node);
uint64_t values_read_amount(struct json *j);
/* Reads microseconds as nanoseconds. A Unix time fits, and no difference of two overflows. */
int64_t values_read_time(struct json *j);

#endif
