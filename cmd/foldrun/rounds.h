/* Runs the command as often as was asked, and writes the profiles that are kept. */
#ifndef FOLDRUN_ROUNDS_H
#define FOLDRUN_ROUNDS_H

#include "cmd/foldrun/profilers.h"
#include "cmd/foldrun/store.h"

struct plan {
	const struct profiler *profiler;
	char *const *command;
	size_t sides;               /* 2 when comparing, and otherwise 1. */
	char *directories[COLUMNS]; /* Absolute, when comparing. */
	uint64_t warmups, rounds;
	bool together;
};

/* With no store, the one run that is kept goes to the output, which must be open. */
void rounds_record(const struct plan *p, struct store *store);

#endif
