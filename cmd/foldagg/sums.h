/* Sums lines by key, as they come. */
#ifndef FOLDAGG_SUMS_H
#define FOLDAGG_SUMS_H

#include "cmd/foldagg/neighbours.h"

/* The last frames of the stacks, which are all that self weights and --leaf need. */
struct leaves {
	struct patterns wanted; /* If there are any, a leaf must match. */
	struct intern frames;
	struct ids key_of_frame;
};

/* The options fill in the first three. Zero the rest. */
struct sums {
	struct grouping grouping;
	struct leaves leaves;
	struct neighbours neighbours;

	size_t runs[COLUMNS]; /* By which sums_finish divides each column, if it is over 1. */
	struct count total[COLUMNS];
	struct tally by_key;
	struct splitter splitter;
	size_t shared; /* With the last line that was split. */
};

/* Each takes a struct sums, untyped to suit read_files. Use one of them for every line. */
void sums_add_self(void *sums, const struct line *line);
void sums_add_totals(void *sums, const struct line *line);
void sums_add_neighbours(void *sums, const struct line *line);
/* Warns of idle patterns, and returns the rows, in no order. The caller frees them. */
struct rows sums_finish(struct sums *s, bool by_total);
void sums_free(struct sums *s);

#endif
