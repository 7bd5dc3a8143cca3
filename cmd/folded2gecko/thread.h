/* Writes one profile as a thread of processed version 48, which has all its tables to itself. */
#ifndef FOLDED2GECKO_THREAD_H
#define FOLDED2GECKO_THREAD_H

#include "cmd/folded2gecko/category.h"
#include "common/export/exporter.h"

/* Set the first three members, and zero the rest. It serves for every thread of a file. */
struct thread_writer {
	struct json_writer *json;
	const struct export *export;
	const enum category *categories; /* By label. */

	struct ids stack_of, frame_of; /* Rows, by node and by label. */
	struct ids nodes, labels;      /* By row of the stack table, and of the frame table. */
	struct intern strings;
};

void thread_write(struct thread_writer *w, size_t index);
void thread_writer_free(struct thread_writer *w);

#endif
