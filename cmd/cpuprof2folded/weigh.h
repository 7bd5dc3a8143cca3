/* Decides what a profile's samples are, and how much each weighs. */
#ifndef CPUPROF2FOLDED_WEIGH_H
#define CPUPROF2FOLDED_WEIGH_H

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

struct weighing {
	struct converter *converter;
	const struct settings *settings;
	const struct cpuprofile *profile;
	struct thread_info thread; /* What is known of it apart from its samples. */
	int64_t start;             /* The time from which the deltas count. */
	/* Sets the stack of a sample on one of the profile's nodes. */
	void (*place)(void *context, uint32_t node, struct sample *s);
	void *context;
};

/* Begins the thread, and adds its samples. */
void weigh_profile(struct weighing *w);

#endif
