/* A thread, as the file states it. */
#ifndef GECKO2FOLDED_THREAD_H
#define GECKO2FOLDED_THREAD_H

#include "cmd/gecko2folded/process.h"
#include "cmd/gecko2folded/table.h"

enum weight { WEIGHT_SAMPLES, WEIGHT_TIME, WEIGHT_CPU, WEIGHT_JS_ALLOC, WEIGHT_NATIVE_ALLOC };

enum table_id { STACKS, FRAMES, FUNCS, RESOURCES, SOURCES, ORIGINALS, TABLES };

/* A thread's own tables or, in newer files, those that all share. Empty when zeroed. */
struct tables {
	struct table of[TABLES];
	struct strings strings;
	bool has_strings;
};

/* Empty when zeroed. */
struct thread {
	struct buf name, process_name, pid, tid;
	bool raw;
	struct tables tables;
	struct table samples, allocations;
	struct process own; /* Before version 41, a processed thread has its own libraries. */
};

/* Keeps only what the weight needs, and the samples' times if asked. */
void thread_read(struct thread *t, struct json *j, enum weight weight, bool keep_times);
/* Reads the value of "shared". */
void thread_read_shared(struct tables *tables, struct json *j);
void thread_free(struct thread *t);
void tables_free(struct tables *tables);

#endif
