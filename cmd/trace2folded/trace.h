/* The spans of a Trace Event file, by thread. */
#ifndef TRACE2FOLDED_TRACE_H
#define TRACE2FOLDED_TRACE_H

#include "common/convert/converter.h"

enum span_kind {
	SPAN_PLAIN,
	SPAN_HEADER,  /* clang's, which keeps its length where it crosses another span. */
	SPAN_UNENDED, /* It lasts as long as its parent, or else its thread. */
	/* Bazel's stand-in for many short spans. It only fills the time between others. */
	SPAN_MERGED
};

/* Times are nanoseconds, on a clock that has been shifted so that none is negative. */
struct span {
	uint64_t start, end;
	uint32_t label;
	uint32_t order : 30; /* The place in the file of the event that ends it. */
	uint32_t kind : 2;
};

#define SPAN_ORDER_MAX 0x3fffffffU

/* An event B or E. An E has the label NONE. */
struct edge {
	uint64_t time;
	uint32_t label, order;
	uint32_t name; /* A word. */
};

struct spans {
	struct span *at;
	size_t len, cap;
};

struct thread {
	struct spans spans;
	VEC(struct edge) edges; /* Yet to be paired. */
	struct spans includes;  /* Those of clang's that are open. */
	uint64_t end;           /* Of its last span or edge. */
};

/* Set the first two members, and zero the rest. */
struct trace {
	struct stacks *stacks;
	bool no_detail;

	struct intern words;
	struct pairs ids; /* Of each thread: the words of its pid and tid. A process has no tid. */
	VEC(struct thread) threads;
	struct ids name_of; /* By thread: a word. */
	uint32_t events;
	uint64_t negative; /* Spans that end before they start. */
	bool has_samples, is_cut_off;
	bool overflowed; /* The recorder says that it lost events. */
};

/* Reads a file, and closes the stream. */
void trace_read(struct trace *t, struct byte_stream *input);
void trace_free(struct trace *t);

#endif
