/* Gives a parsed profile's nodes their stacks, and weighs its samples. */
#ifndef CPUPROF2FOLDED_FOLD_H
#define CPUPROF2FOLDED_FOLD_H

#include "cmd/cpuprof2folded/cpuprofile.h"
#include "cmd/cpuprof2folded/lines.h"
#include "common/convert/converter.h"

enum weight { WEIGHT_TIME, WEIGHT_DELTAS, WEIGHT_SAMPLES };

/* What the options ask for, and what lasts from one file to the next. */
struct settings {
	enum weight weight;
	struct count max_gap; /* In median gaps; 0 for no limit. */
	bool by_line, hot_lines, weight_given, max_gap_given;
	struct lines lines;
	struct line_hits hits;
};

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
