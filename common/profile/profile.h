/* A profile in memory: what every tool that does not stream works on. */
#ifndef COMMON_PROFILE_PROFILE_H
#define COMMON_PROFILE_PROFILE_H

#include "common/folded/header.h"
#include "common/profile/call_tree.h"

struct run_line {
	struct count weight;
	uint32_t node;
};

/* One recording, with a line for each that it had. */
struct run {
	struct run_line *at;
	size_t len, cap;
	struct count total;
	struct header_side header;
	size_t side;
	/* Among the profile's run_names: that of its first file, or its root frame. */
	uint32_t name;
};

struct profile {
	const struct header *header; /* Borrowed. */
	struct intern frames;        /* The tree's labels, until profile_relabel gives it others. */
	struct call_tree tree;       /* A column is the sum of that side's runs. */
	VEC(uint8_t) sides_of_frame; /* As loaded with a base: a bit for each side that has it. */
	struct count sums[COLUMNS];
	size_t deepest; /* No stack has more frames. */
	size_t columns; /* 2 if it has a base side and a new side. */

	/* The base runs, then the new ones. A diff is one run a side. See also profile_source. */
	VEC(struct run) runs;
	size_t n[COLUMNS]; /* How many each side has. */
	struct intern run_names;
};

/* A pass over the stacks: each once, in no set order. */
struct walk {
	struct ids frames;             /* Labels, root first. */
	size_t kept;                   /* How many of them the stack before had too, at least. */
	struct count counts[COLUMNS];  /* The mean of each side. */
	struct count running[COLUMNS]; /* The sum of the stacks before. */

	const struct profile *profile;
	struct tree_cursor next;
};

struct walk walk_start(const struct profile *p);
/* Returns false after the last stack, having freed what the walk held. */
bool walk_next(struct walk *w);
/* Walks the stacks as lines of text, nearly in order. */
void profile_each_line(
    struct profile *p, void (*visit)(void *context, const struct line *line), void *context);

/*
 * Gives each node a new label. Stacks that become equal are merged; and so are a caller and its
 * callee, if they get one label that merges. That array is by new label, and may be NULL.
 */
void profile_relabel_nodes(struct profile *p, const uint32_t *label_of_node, const bool *merges);
/* Likewise, with a new label for each of the n old ones. */
void profile_relabel(struct profile *p, const uint32_t *new_label, size_t n, const bool *merges);
/* Likewise, with an array for each side. The profile must have its runs. */
void profile_relabel_sides(struct profile *p, uint32_t *const *new_label);
/* Turns the sums of both sides into means, given how many runs each has. */
void counts_divide(struct count *counts, const size_t *n);
/* Likewise for those of a profile. */
void profile_means(const struct profile *p, struct count *counts);
void profile_free(struct profile *p);

#endif
