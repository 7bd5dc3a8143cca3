/*
 * Runs another program, with no shell, and reads what it writes. One runs at a time, and it cannot
 * outlive this one.
 */
#ifndef COMMON_IO_CHILD_H
#define COMMON_IO_CHILD_H

#include "common/io/byte_stream.h"

struct child_command {
	const char *const *arguments; /* The first names the program, on PATH. NULL ends them. */
	/* It is looked for beside this one first, and explains a status of 2 itself. */
	bool is_ours;
	const char *file; /* What messages blame. Borrowed until the stream is closed. */
	/*
	 * Its standard input, which is then closed; or NULL. It must read all before it writes,
	 * unless the input is spooled: given as a temporary file, in which it can seek.
	 */
	struct byte_stream *input;
	bool spool_input;
	bool spool_output; /* It must have succeeded before the first byte is given. */
};

/* If the program fails, reading the stream exits in place of finding the end. */
struct byte_stream *child_open(const struct child_command *command);

#endif
