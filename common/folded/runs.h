/* What a directory among the operands stands for: its runs. See foldtools(7). */
#ifndef COMMON_FOLDED_RUNS_H
#define COMMON_FOLDED_RUNS_H

#include "common/folded/reader.h"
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
	bool take_mixed; /* A subdirectory is a run even if files lie beside it. */

	struct paths files;
	VEC(struct run_files) list;
	bool has_mixed;
};

/* Appends an operand, or the runs of a directory. A directory with none is an error. */
void runs_add(struct runs *r, const char *operand);
/*
 * Passes every line to a function, and returns the number of runs, for a mean. The header's idle
 * weight becomes their mean. The last function, unless it is NULL, is called after each run.
 */
size_t runs_read(const struct runs *r, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context,
    void (*end_run)(void *context, const char *first_file));
void runs_free(struct runs *r);

#endif
