/* The sampling profiles of Hermes, React Native's engine. */
#ifndef CPUPROF2FOLDED_HERMES_H
#define CPUPROF2FOLDED_HERMES_H

#include "cmd/cpuprof2folded/trace.h"

struct hermes_sample {
	int64_t time;
	uint32_t thread, node;
	size_t order;
};

/* Empty when zeroed. */
struct hermes {
	struct cpuprofile profile;
	VEC(struct hermes_sample) samples;
	size_t frameless; /* Samples that name no frame. */
	struct buf name;
};

/* Reads the value of "stackFrames". */
void hermes_read_frames(struct hermes *h, struct json *j, struct callframes *frames);
/* Reads an object of "samples". A heap profile has those too: they are only counted. */
void hermes_read_sample(struct hermes *h, struct json *j, struct trace *trace);
/* The trace has the names of the threads. */
void hermes_fold(struct hermes *h, struct fold_state *f, struct trace *trace);
void hermes_free(struct hermes *h);

#endif
