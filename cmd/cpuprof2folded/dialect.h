/* How the producers of one format differ. Folding knows these traits, and no producer. */
#ifndef CPUPROF2FOLDED_DIALECT_H
#define CPUPROF2FOLDED_DIALECT_H

#include "cmd/cpuprof2folded/cpuprofile.h"

struct dialect {
	int64_t shift;       /* What makes lines and columns count from 1. */
	bool executed_lines; /* Positions are those of samples, so a column says nothing. */
	uint32_t root_frame; /* Or NONE. If there is a root, a node with no parent has lost it. */
	bool root_is_idle;
	uint32_t max_gap;     /* The default of --max-gap. */
	const char *why_gaps; /* Starts the warning of long gaps. */

	const struct cpuprofile *profile;
	const struct callframes *frames;
};

/* Both are borrowed. */
struct dialect dialect_of(const struct cpuprofile *p, const struct callframes *frames);
/* The root is no frame of any stack. */
bool dialect_is_root(const struct dialect *d, uint32_t node);
bool dialect_is_idle(const struct dialect *d, uint32_t node);

#endif
