/* One thread's nodes and samples, whichever kind of file they came from. */
#ifndef CPUPROF2FOLDED_CPUPROFILE_H
#define CPUPROF2FOLDED_CPUPROFILE_H

#include "cmd/cpuprof2folded/callframe.h"

enum profile_kind { PROFILE_V8, PROFILE_LEGACY, PROFILE_HERMES, PROFILE_HEAP };

struct node {
	uint32_t parent;
	uint32_t frame; /* NONE if the node is named but never defined. */
};

/* A node's hit count, or its bytes. Most nodes have none. */
struct amount {
	uint32_t node;
	uint64_t value;
};

struct tick {
	uint32_t node;
	uint32_t line;
	uint32_t hits;
};

struct times {
	int64_t *at; /* In nanoseconds. */
	size_t len, cap;
};

/* Most ids are a little above the first, so an array finds them. The others are hashed. */
struct node_ids {
	VEC(int64_t) of_node;
	struct ids small;   /* The node, by how far its id is above the first. */
	struct pairs large; /* The halves of an id. */
	struct ids node_of_large;
};

/* Empty when zeroed. */
struct cpuprofile {
	enum profile_kind kind;
	struct node_ids ids;
	VEC(struct node) nodes;
	VEC(struct amount) amounts;
	VEC(struct tick) ticks;
	struct ids samples;
	struct times deltas;
	double start, end; /* In microseconds. */
	uint64_t heap_samples;
	uint32_t first; /* The node that the file defines first. */
	bool has_first;
	bool has_nodes, has_samples, has_deltas, has_ticks;
	bool nested, repeats_ids; /* Of a tree under "head". */
	bool lacks_times;         /* Some chunk had not as many deltas as samples. */
	bool keep_ticks;          /* Set it before reading, for --lines. */
};

/* Returns the index of the node with an id, which may be defined later, or never. */
uint32_t cpuprofile_node(struct cpuprofile *p, int64_t id);
/* These fail on a node that already has another frame, or another parent. */
void cpuprofile_define(struct cpuprofile *p, const struct json *j, uint32_t node, uint32_t frame);
void cpuprofile_link(struct cpuprofile *p, const struct json *j, uint32_t node, uint32_t parent);
/* Appends another profile's nodes and samples. */
void cpuprofile_append(struct cpuprofile *p, const struct json *j, const struct cpuprofile *more);
/* Checks that there is no cycle, and forgets the ids. */
void cpuprofile_seal(struct cpuprofile *p, const char *file);
/* Empties the profile. Its memory may stay, for the next one. */
void cpuprofile_clear(struct cpuprofile *p);
/* Leaves the profile empty and usable. */
void cpuprofile_free(struct cpuprofile *p);

/* Reads a "positionTicks" array, for a node that is to be filled in. */
void cpuprofile_read_ticks(struct json *j, struct cpuprofile *p, uint32_t node);
uint64_t cpuprofile_read_amount(struct json *j);
/* Reads microseconds as nanoseconds. A Unix time fits, and no difference of two overflows. */
int64_t cpuprofile_read_time(struct json *j);

#endif
