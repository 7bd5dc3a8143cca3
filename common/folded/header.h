/* What the counts of folded text measure, as its first line may say. See folded(5). */
#ifndef COMMON_FOLDED_HEADER_H
#define COMMON_FOLDED_HEADER_H

#include "common/folded/line.h"

enum unit { UNIT_NS, UNIT_US, UNIT_MS, UNIT_S, UNIT_BYTES, UNIT_SAMPLES, UNIT_COUNT, UNIT_NONE };

enum figure {
	FIGURE_SAMPLES,
	FIGURE_DURATION_US,
	FIGURE_INTERVAL_US,
	FIGURE_IDLE,
	FIGURE_THREADS,
	FIGURE_CPU_US,
	FIGURE_WALL_US,
	FIGURE_ROUND,
	/* 1 if callers have the line of their definition, and not of the call. */
	FIGURE_SELF_LINES,
	FIGURES_KNOWN
};

enum { HEADER_KIND_MAX = 40 };

/* What is known of the recordings behind one column. Nothing, when zeroed. */
struct header_side {
	char kind[HEADER_KIND_MAX + 1]; /* One word, or empty. */
	bool started;                   /* Some file has been added. */
	bool mixed;                     /* The files disagreed on the kind. */
	bool has[FIGURES_KNOWN];
	struct count figure[FIGURES_KNOWN];
};

struct header {
	enum unit unit;
	struct header_side sides[COLUMNS]; /* Numbered like a line's counts. */
};

#define HEADER_START "# foldtools"

extern const char *const unit_names[], *const header_figure_names[];

/* How many microseconds one of a unit is; 0 if it is no unit of time. */
static inline double
unit_microseconds(enum unit unit)
{
	return unit <= UNIT_S ? (const double[]){ 1e-3, 1, 1e3, 1e6 }[unit] : 0;
}

/* Returns UNIT_NONE for a name that is no unit's. */
enum unit unit_parse(struct text name);
/* Makes one word of any text. */
void header_set_kind(struct header_side *side, struct text kind);

/* They describe a whole run, and the gate judges them in place of its total. */
static inline void
header_forget_times(struct header_side *side)
{
	side->has[FIGURE_CPU_US] = side->has[FIGURE_WALL_US] = false;
}

/* Whether a kind is one of time: elapsed, or on a CPU. */
static inline bool
header_is_clock(const char *kind)
{
	return text_listed("time|cpu|wall", text_of(kind), text_equal);
}

#endif
