/* A row of the call graph: marks that indent it, a count, and a thread or a frame. */
#ifndef SAMPLE2FOLDED_ROW_H
#define SAMPLE2FOLDED_ROW_H

#include "common/convert/native.h"

struct row {
	size_t column;  /* Of the count. */
	uint64_t count; /* It includes the callees'. */
	struct text rest;
};

/* Returns false for a line that is no row. */
bool row_parse(struct text line, struct row *row);
/* Sets the name and the id, or returns false if the row is no thread's. */
bool row_thread(const struct row *row, struct thread_info *info);
struct native_frame row_frame(const struct row *row, bool with_line);
/* Whether a thread that is in this function is waiting for something to do. */
bool row_is_waiting(const struct native_frame *f);

#endif
