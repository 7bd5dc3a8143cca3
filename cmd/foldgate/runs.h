/* The runs of both sides, as self weights of paired functions. */
#ifndef FOLDGATE_RUNS_H
#define FOLDGATE_RUNS_H

#include "common/folded/reader.h"
#include "common/io/paths.h"
#include "common/pair/pairing.h"
#include "common/report/call_path.h"

/* Empty when zeroed. */
struct runs {
	struct paths paths; /* The base runs, then the new ones. */
	size_t n[COLUMNS];
	struct pairing pairing; /* Its spellings are the functions. */
	size_t functions;
	/* A row for each function and a last one for the total, with a cell for each run. */
	double *weights;
	struct count (*sums)[COLUMNS]; /* By row. */
};

/* Reads every run strictly. Each operand is a run, or a directory of them. */
void runs_read(struct runs *r, char *const *operands, struct reader_options *options);
/* The mean weight of a row on one side. */
struct count runs_mean(const struct runs *r, size_t row, size_t side);
/* Builds the call tree of the stacks whose leaf is one of the marked functions. Call it once. */
void runs_tree(struct runs *r, const bool *marked, struct call_tree *tree);
void runs_free(struct runs *r);

/* Orders doubles, for mem_sort. */
static inline int
by_double(const void *a, const void *b)
{
	return ORDER(*(const double *)a, *(const double *)b);
}

#endif
