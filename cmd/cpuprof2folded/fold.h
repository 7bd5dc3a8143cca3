/* Turns a parsed profile into weighted stacks. */
#ifndef CPUPROF2FOLDED_FOLD_H
#define CPUPROF2FOLDED_FOLD_H

#include "cmd/cpuprof2folded/profile.h"
#include "common/convert/converter.h"

enum weight { WEIGHT_TIME, WEIGHT_DELTAS, WEIGHT_SAMPLES };

struct fold_options {
	enum weight weight;
	struct count max_gap; /* In median gaps; 0 for no limit. */
	bool lines, weight_given, max_gap_given;
};

/* What the profiles of one file share. Set the first two members, and zero the rest. */
struct folder {
	const struct fold_options *options;
	struct sink *sink;
	struct callframes frames;
	struct ids label_plus_one; /* By call frame. */
	struct buf path;
};

/* The profile must be sealed. Its nodes' amounts and its deltas are used up. */
void fold_profile(struct folder *f, struct profile *p, struct text thread);
void fold_free(struct folder *f);

#endif
