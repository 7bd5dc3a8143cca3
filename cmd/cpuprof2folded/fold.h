/* Gives a parsed profile's nodes their stacks, and hands on its samples. */
#ifndef CPUPROF2FOLDED_FOLD_H
#define CPUPROF2FOLDED_FOLD_H

#include "cmd/cpuprof2folded/cpuprofile.h"
#include "cmd/cpuprof2folded/weigh.h"
#include "common/convert/converter.h"

/* What the profiles of one file share. Set the first two members, and zero the rest. */
struct fold_state {
	struct settings *settings;
	struct converter *converter;
	struct callframes frames;
	struct ids label_of; /* By call frame. */
	struct buf path;
	double origin; /* The start of the first profile, from which the file's times count. */
	bool has_origin;
};

/* The profile must be sealed. Its deltas count from the start, in microseconds. */
void fold_profile(
    struct fold_state *f, struct cpuprofile *p, double start, struct text thread, struct text id);
void fold_free(struct fold_state *f);

#endif
