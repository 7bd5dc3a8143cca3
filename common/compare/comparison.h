/* The runs of two builds as one call tree, with their functions paired. See foldtools(7). */
#ifndef COMMON_COMPARE_COMPARISON_H
#define COMMON_COMPARE_COMPARISON_H

#include "common/cli/options.h"
#include "common/match/renames.h"

struct run_line {
	double weight;
	uint32_t node;
};

struct run {
	struct run_line *at;
	size_t len, cap;
	double total;
	double pace; /* How much weight it gave to the same work, where the mean base run gave 1. */
};

/* Empty when zeroed. */
struct comparison {
	bool needs_weight; /* The caller sets it, to refuse a run whose counts are all 0. */

	VEC(struct run) runs;  /* The base runs, then the new ones. A diff is one run a side. */
	size_t n[COLUMNS];     /* How many each side has. */
	struct intern names;   /* The paired functions, which label the tree. */
	struct call_tree tree; /* A column is the sum of that side's runs. */
	struct count sums[COLUMNS];
	struct renames renames;
	bool
	    has_pace; /* Enough of the program is unchanged to tell it. Otherwise each pace is 1. */
};

/* Reads the runs of each side, and pairs them. */
void comparison_read(
    struct comparison *c, struct options *o, const struct runs *base, const struct runs *new);
/* Does that for --base and the operands. */
void comparison_read_operands(struct comparison *c, struct options *o);
/*
 * Reads the operands, and returns whether they make a comparison, as they do with --base or if they
 * are a diff. If not, the function gets the lines of the one profile.
 */
bool comparison_read_any(struct comparison *c, struct options *o,
    void (*visit)(void *context, const struct line *line), void *context);

/*
 * Gives each node a new label. Nodes that become equal are merged; and so are a parent and its
 * child, if their label is one that merges. That array may be NULL.
 */
void comparison_relabel(struct comparison *c, const uint32_t *label_of_node, const bool *merges);
/* Turns the sums of both sides into means. */
void comparison_means(const struct comparison *c, struct count *counts);
void comparison_free(struct comparison *c);

static inline size_t
comparison_side(const struct comparison *c, size_t run)
{
	return run < c->n[BEFORE] ? BEFORE : AFTER;
}

#endif
