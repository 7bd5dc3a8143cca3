/* Reads the members of a profile: flat nodes, or the nested tree of legacy and heap profiles. */
#ifndef CPUPROF2FOLDED_NODES_H
#define CPUPROF2FOLDED_NODES_H

#include "cmd/cpuprof2folded/profile.h"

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

void nodes_member(struct json *j, int key, struct profile *p, struct callframes *frames);
/* Reads the rest of an array of node ids. */
void nodes_read_samples(struct json *j, struct profile *p);
/* Reads a whole profile object. */
void nodes_read_profile(struct json *j, struct profile *p, struct callframes *frames);
/* Reads a "positionTicks" array, for a node that is to be filled in. */
void nodes_read_ticks(struct json *j, struct profile *p, uint32_t node);
uint64_t nodes_read_amount(struct json *j);
/* Reads microseconds as nanoseconds. A Unix time fits, and no difference of two overflows. */
int64_t nodes_read_time(struct json *j);

/* Reads the value of "head". */
void tree_read(struct json *j, struct profile *p, struct callframes *frames);
/* Gives a legacy profile, once all of it is read, the ids and times of a modern one. */
void tree_modernise(const struct json *j, struct profile *p);

#endif
