/* Decides which events of a chunk count. Writers use one type of event for several things. */
#ifndef JFR2FOLDED_EVENTS_H
#define JFR2FOLDED_EVENTS_H

#include "cmd/jfr2folded/chunk.h"

enum measure {
	MEASURE_CPU,
	MEASURE_ALLOC,
	MEASURE_LOCK,
	MEASURE_WALL,
	MEASURE_NATIVE,
	MEASURE_LIVE,
	MEASURE_MALLOC,
	MEASURE_NATIVE_LOCK,
	MEASURES
};

/* In that order, and ending in NULL. */
extern const char *const measure_names[];

/* An event that counts. */
struct event {
	struct value value;
	uint64_t weight; /* Samples, bytes or ticks. */
	bool asleep;
};

/* A thread's first sample of allocation. */
struct first_sample {
	const char *at; /* In this chunk, or NULL. */
	uint64_t ticks;
	bool settled; /* It lay in an earlier chunk, or the thread began during the recording. */
};

/* Set the first two members, and zero the rest. It serves one file. */
struct events {
	const struct chunk *chunk;
	enum measure measure;

	/* Of the file. */
	uint64_t seen[MEASURES];
	bool described;       /* The metadata has the measure's events. */
	struct intern others; /* The types of other events that have stacks. */

	/* Of the recording, which may be one of several in the file. Times are in nanoseconds. */
	uint64_t end;
	struct buf sampled; /* The event that async-profiler was told to sample. */
	bool with_wall;     /* It was told to sample the wall clock as well. */
	uint64_t interval, wall_interval, native_interval;
	struct pairs threads; /* The halves of their ids. */
	VEC(struct first_sample) first_samples;

	/* Of the chunk. */
	struct ids source_of; /* By type. */
	uint32_t chosen;      /* A bit for each source that counts. */
	/* Its execution samples have states that only async-profiler gives. */
	bool has_wall_states;
	uint64_t cpu_time_ticks, cpu_time_samples;
	struct cursor rest;
	struct buf scratch;
};

/* Surveys a chunk that has just been read. */
void events_start(struct events *e);
/* Takes the chunk's next event that counts, or returns false. */
bool events_next(struct events *e, struct event *event);
/* What async-profiler sampled in place of CPU time, such as "page-faults"; or nothing. */
struct text events_other_kind(const struct events *e);
/* Whether the chunk's samples of CPU time leave out native methods. */
bool events_lack_native(const struct events *e);
/* The nanoseconds that a sample of the chunk stands for, or 0 if the recording does not say. */
uint64_t events_interval(const struct events *e);
void events_free(struct events *e);

/* Returns the thread of an event, and sets its id. */
struct value events_thread(const struct chunk *c, struct value event, uint64_t *id);

#endif
