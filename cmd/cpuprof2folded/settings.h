/* What the options ask for, and what lasts from one file to the next. */
#ifndef CPUPROF2FOLDED_SETTINGS_H
#define CPUPROF2FOLDED_SETTINGS_H

#include "cmd/cpuprof2folded/hot_lines.h"
#include "cmd/cpuprof2folded/lines.h"

enum weight { WEIGHT_TIME, WEIGHT_DELTAS, WEIGHT_SAMPLES };

struct settings {
	enum weight weight;
	struct count max_gap; /* In median gaps; 0 for no limit. */
	bool by_line, hot_lines, weight_given, max_gap_given;
	struct lines lines;
	struct line_hits hits;
};

#endif
