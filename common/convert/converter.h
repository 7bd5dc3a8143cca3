/*
 * What both converters do with a profile once it is parsed: choose threads, spell frames, leave
 * out idle time, and write stacks or the table of --list.
 *
 * For each file, call sink_begin_file; for each thread, sink_begin_thread, sink_weigh and sink_add
 * for its stacks, and sink_end_thread; then sink_end_file.
 */
#ifndef COMMON_CONVERT_CONVERTER_H
#define COMMON_CONVERT_CONVERTER_H

#include "common/base/pattern.h"
#include "common/cli/options.h"
#include "common/convert/emitter.h"
#include "common/folded/sanitize.h"

/* A converter's own long options have keys from SINK_KEY_END. */
enum { SINK_KEY_IDLE = KEY_LONG, SINK_KEY_BY_THREAD, SINK_KEY_END };

extern const struct tool_option sink_options[];

/* Ready when zeroed. */
struct sink {
	enum level level;
	bool keep_idle, by_thread, list;
	struct patterns wanted_threads;

	const char *file;
	uint32_t root; /* Where the thread's stacks start: a node, or NONE. */

	struct calltree tree;
	struct sanitizer sanitizer;
	struct intern thread_names;
	uint32_t thread;
	bool any_wanted;
	const char *unit, *unit_file, *thread_unit;
	struct count total, thread_total, thread_idle;
	struct {
		size_t first_node, first_weight;
		bool threads, wanted, idle;
	} this_file;
	struct buf listing, scratch;
};

/* A row of --list. The times are in nanoseconds. */
struct thread_summary {
	uint64_t samples, duration, interval;
	bool timed;
};

/* A profile's own tree, which has no cycle, and how much of it has been put in the call tree. */
struct graft {
	uint32_t (*parent)(void *context, uint32_t index); /* NONE at a root. */
	uint32_t (*label)(void *context, uint32_t index);  /* NONE for a frame that is left out. */
	void *context;
	uint32_t base; /* The node that its roots go under. */
	uint32_t *placed;
	struct ids touched;
};

/* Applies one of sink_options. */
void sink_option(struct sink *s, const struct options *o, int key);
/* The name is borrowed until sink_finish. */
void sink_begin_file(struct sink *s, const char *name);
/* Returns false for a thread that is not wanted. The unit is a static string. */
bool sink_begin_thread(struct sink *s, struct text name, const char *unit);
/* Counts a weight towards the thread's total. Returns whether its stack is to be added. */
bool sink_weigh(struct sink *s, struct count weight, bool idle);
uint32_t sink_label(struct sink *s, const struct frame *frame);
/* The label of a frame that has only a name. */
uint32_t sink_named(struct sink *s, struct text name);
/* The label "[NAME]". */
uint32_t sink_bracketed(struct sink *s, struct text name);
uint32_t sink_child(struct sink *s, uint32_t parent, uint32_t label);
/* A stack that ends at its base has no frames of its own, and counts as "(no stack)". */
void sink_add(struct sink *s, uint32_t base, uint32_t node, struct count weight);
void sink_end_thread(struct sink *s, const struct thread_summary *summary);
void sink_end_file(struct sink *s);
/* Writes the result, and frees the sink. */
void sink_finish(struct sink *s);

/* Prepares a graft whose functions are set, for a tree of n nodes. */
void graft_open(struct graft *g, size_t n);
/* Starts afresh under another node. */
void graft_rebase(struct graft *g, uint32_t base);
/* Returns the call tree's node for one of the profile's, or the base for NONE. */
uint32_t graft_place(struct graft *g, struct sink *s, uint32_t index);
void graft_close(struct graft *g);

#endif
