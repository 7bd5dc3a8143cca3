/*
 * One thread's samples. They are weighed, cut to the window and added to the stacks: at once where
 * that can be done, and otherwise when the whole file is known.
 */
#ifndef COMMON_CONVERT_TIMELINE_H
#define COMMON_CONVERT_TIMELINE_H

#include "common/base/intern.h"
#include "common/convert/stacks.h"
#include "common/convert/window.h"

enum {
	SAMPLE_IDLE = 1 << 0,
	SAMPLE_UNTIMED = 1 << 1,
	SAMPLE_BLANK = 1 << 2, /* It has a time, but no stack and no weight. */
	SAMPLE_EVENT = 1 << 3, /* It has a weight, but is no tick of the sampler: an allocation. */

	/* With one of these, the weight is in ns. It becomes us, unless the unit is ns. */
	SAMPLE_UNTIL_NEXT =
	    1 << 4, /* The gap to the next sample, or the median. It is filled in. */
	SAMPLE_SINCE_LAST = 1 << 5, /* The gap from the one before, as the file states it. */
	SAMPLE_SPAN = 1 << 6,       /* How long the stack lasted. Windows and slices cut it. */

	SAMPLE_BATCH = 1 << 7 /* It stands for as many samples as it weighs. */
};

/* The gaps between samples, of which each length is kept once, with a tally. Empty when zeroed. */
struct gaps {
	struct pairs lengths; /* Their halves. */
	VEC(uint64_t) tallies;
	uint64_t n;
};

void gaps_add_all(struct gaps *g, const struct gaps *more);
/* The lower of two in the middle. With no gaps, returns the other argument. */
uint64_t gaps_median(const struct gaps *g, uint64_t otherwise);
/* Leaves the gaps empty and usable. */
void gaps_free(struct gaps *g);

struct sample {
	uint32_t node; /* In the stacks. */
	uint32_t flags;
	int64_t time; /* In nanoseconds, on one clock for the file, within 3 TIME_MAX of 0. */
	struct count weight;
};

/* The times are in nanoseconds. */
struct thread_summary {
	uint64_t samples, duration, interval;
	bool timed;
};

/* Only the unit is needed. */
struct thread_info {
	struct text name, id; /* The id is for --ids. */
	const char *unit;  /* Static: one of unit_names, what a count counts, or "" if unknown. */
	struct text kind;  /* As in a header. */
	bool anonymous;    /* It stands for all threads, which the format does not tell apart. */
	bool in_order;     /* Samples come in the order of their times, so they need not wait. */
	uint64_t interval; /* What one sample stands for, if the file says so. Otherwise 0. */
	bool irregular;    /* The gaps between its samples do not tell that. */
	uint64_t lone_gap; /* The median of a thread that has only one sample. */
	/* In medians, unless 0. What is past the median in a longer gap is idle. */
	struct count max_gap;
	const char *why_gaps; /* A static clause that starts the warning of that. */
	bool states_summary;  /* The profile has totals in place of samples, and this summary. */
	struct thread_summary summary;
};

/* What all the timelines add to. */
struct result {
	struct stacks stacks;
	struct window window;
	bool keep_idle, describe_only;
	bool describe; /* Summaries are wanted. */
	const char *file;
	struct count total; /* Of the stacks. */
};

/* A file's first sample, its last, and the time at which that ends. */
struct extent {
	int64_t first, last, end;
};

/* Set the members up to the blank line, and zero the rest. It owns the buffers. */
struct timeline {
	struct result *result;
	struct thread_info info; /* Its texts are not used. */
	struct buf name, kind;
	uint32_t root;       /* Where its stacks start: a node, or NONE. */
	uint64_t median;     /* Of the whole thread. Until that is known, the lone gap. */
	bool in_nanoseconds; /* Of its unit. */
	bool unwanted;       /* It only helps to place the window. */

	/* What has been counted. The total includes idle. */
	struct thread_summary summary;
	struct count total, idle;
	bool weighed, has_stacks, started, untimed;
	struct gaps gaps;
	int64_t first, last;
	uint64_t cut_time, cut_gaps; /* By max_gap. */
	struct sample longest_gap;

	VEC(struct waiting_sample) waiting;
	bool disordered;
	uint32_t slice;    /* The node of the slice that was used last, */
	int64_t slice_end; /* and its end, from the start of the file. */
};

void timeline_add(struct timeline *t, const struct sample *s);
/* Puts the waiting samples in order, finds their gaps, and widens the extent to hold them. */
void timeline_settle(struct timeline *t, struct extent *file);
/* Counts the waiting samples, once the window is placed, and completes the summary. */
void timeline_finish(struct timeline *t);
/* Warns of long gaps. The time is that of the file's first sample. */
void timeline_warn(const struct timeline *t, int64_t start);
void timeline_free(struct timeline *t);

#endif
