/* The runs of two builds as one call tree: what --base and foldgate compare. */
#ifndef COMMON_PAIR_COMPARISON_H
#define COMMON_PAIR_COMPARISON_H

#include "common/cli/options.h"
#include "common/pair/pairing.h"
#include "common/pair/renames.h"

/* --base PATH. */
extern const struct option_group base_option;

/* A line of one run. */
struct run_line {
	struct count weight;
	uint32_t node;
};

struct run {
	struct run_line *at;
	size_t len, cap;
	struct count total;
};

/* Empty when zeroed. */
struct comparison {
	bool pair_renames; /* The caller sets it, to have a renamed function go by its new name. */

	VEC(struct run) runs;  /* The base runs, then the new ones. */
	size_t n[COLUMNS];     /* How many each side has. */
	struct intern names;   /* The paired functions, which label the tree. */
	struct call_tree tree; /* A column is the sum of that side's runs. */
	struct renames renames;

	struct pairing pairing;
	struct count sums[COLUMNS];
};

/*
 * Stands in for reader_each over the operands. With --base, each file is a run, and each stack is
 * passed once, in no set order, with the mean of each side. The comparison then holds the runs.
 * Without --base it has none, but the renames of a diff are paired all the same.
 */
void comparison_each(struct comparison *c, struct options *o,
    void (*visit)(void *context, const struct line *line), void *context);

/* Reads the files as one run. Every base run must come before the first new one. */
void comparison_read(struct comparison *c, size_t side, char *const *paths, size_t n,
    struct reader_options *options);
/* Call it after the last run: until then, the tree's labels mean nothing. */
void comparison_pair(struct comparison *c);
/* Lists each name's key at a level, and adds the keys to the names. Returns whether any differs. */
bool comparison_keys(struct comparison *c, enum level level, struct ids *key_of);
/* Gives each node the label that its own maps to. Nodes that become equal are merged. */
void comparison_relabel(struct comparison *c, const uint32_t *label_of, bool merge_neighbours);
void comparison_free(struct comparison *c);

#endif
