/* Reads the nested tree of legacy and heap profiles. */
#ifndef CPUPROF2FOLDED_NESTED_H
#define CPUPROF2FOLDED_NESTED_H

#include "cmd/cpuprof2folded/cpuprofile.h"

/* Reads the value of "head". */
void nested_read(struct json *j, struct cpuprofile *p, struct callframes *frames);
/* Gives a legacy profile, once all of it is read, the ids and times of a modern one. */
void nested_modernise(const struct json *j, struct cpuprofile *p);

#endif
