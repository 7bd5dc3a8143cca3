/* Chrome traces, whose profiles are spread over events. */
#ifndef CPUPROF2FOLDED_TRACE_H
#define CPUPROF2FOLDED_TRACE_H

#include "cmd/cpuprof2folded/fold.h"

struct chunk {
	double time;
	size_t first, len; /* Its samples. */
};

/* One profile of a trace. */
struct recording {
	struct cpuprofile profile;
	VEC(struct chunk) chunks;
	uint32_t thread;
	double start, first, last; /* The last two are its samples' times. */
	bool superseded;
};

/* Empty when zeroed. */
struct trace {
	bool present, unterminated;
	struct intern words;   /* Process, thread and profile ids, and thread names. */
	struct pairs threads;  /* Process and thread. */
	struct ids name_of;    /* By thread. */
	struct pairs profiles; /* Process and id, numbered like the recordings. */
	VEC(struct recording) recordings;
	struct buf id; /* Of the thread that is being folded. */
};

/* Reads an array of events. One that is the whole file may lack its closing bracket. */
void trace_read(struct trace *t, struct json *j, struct fold_state *f, bool whole_file);
/* The name is empty if the trace gives none. */
struct text trace_thread_name(const struct trace *t, uint32_t thread);
/* Returns "PID/TID", valid until the next call. */
struct text trace_thread_id(struct trace *t, uint32_t thread);
void trace_free(struct trace *t);

#endif
