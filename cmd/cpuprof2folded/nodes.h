/* Reads the members of a profile: its nodes, samples and times. */
#ifndef CPUPROF2FOLDED_NODES_H
#define CPUPROF2FOLDED_NODES_H

#include "cmd/cpuprof2folded/cpuprofile.h"

/* A table of keys that starts with these suits nodes_member. */
#define NODES_KEYS \
	JSON_NAME("nodes"), JSON_NAME("head"), JSON_NAME("samples"), JSON_NAME("timeDeltas"), \
	    JSON_NAME("timestamps"), JSON_NAME("startTime"), JSON_NAME("endTime")

enum {
	NODES_NODES,
	NODES_HEAD,
	NODES_SAMPLES,
	NODES_DELTAS,
	NODES_TIMESTAMPS,
	NODES_START,
	NODES_END,
	NODES_KEY_END
};

void nodes_member(struct json *j, int key, struct cpuprofile *p, struct callframes *frames);
/* Reads the rest of an array of node ids. */
void nodes_read_samples(struct json *j, struct cpuprofile *p);
/* Reads a whole profile object. */
void nodes_read_profile(struct json *j, struct cpuprofile *p, struct callframes *frames);
/* Appends an array of gaps, or of absolute times turned into gaps. */
void nodes_read_deltas(struct json *j, struct times *deltas, bool absolute);

#endif
