/* What a directory among the operands stands for: its runs. See foldtools(7). */
#ifndef COMMON_INPUT_RUNS_H
#define COMMON_INPUT_RUNS_H

#include "common/io/paths.h"

struct run_files {
	size_t end;        /* Its files come before this one, and after those of the run before. */
	bool in_directory; /* Otherwise the user named it. */
};

/* Set the members up to the blank line, and zero the rest. */
struct runs {
	bool strict;     /* What is no run is an error, and is not just left out. */
	bool any_format; /* The tool will itself refuse a file that it cannot read. */
	bool averaged; /* They are runs of one program, and one too many would spoil their mean. */

	struct paths files;
	VEC(struct run_files) list;
};

/*
 * Appends an operand, or the runs of a directory. A directory with none is an error. Open the
 * output first: its file is no run.
 */
void runs_add(struct runs *r, const char *operand);
void runs_free(struct runs *r);

#endif
