/* Puts a trace's recordings together, and chooses among them. */
#ifndef CPUPROF2FOLDED_RECORDING_H
#define CPUPROF2FOLDED_RECORDING_H

#include "cmd/cpuprof2folded/trace.h"

/* Folds every recording but those that overlap a fuller one. */
void recordings_fold(struct trace *t, struct fold_state *f);

#endif
