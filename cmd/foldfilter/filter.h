/* Takes selected stacks the rest of the way: --min, --prefix and --scale. */
#ifndef FOLDFILTER_FILTER_H
#define FOLDFILTER_FILTER_H

#include "cmd/foldfilter/select.h"
#include "common/profile/call_tree.h"
#include "common/profile/joiner.h"
#include "common/sort/sorter.h"

/* Set what is wanted, up to the blank line, and zero the rest. */
struct filter {
	struct selector selector;
	struct count min; /* A percentage; 0 for none. */
	VEC(const char *) prefixes;
	uint64_t scale;
	struct sorter_options spill;
	struct sorter *sorter;

	struct sorter *in_doubt; /* The stacks that wait for --focus to be settled, if any. */
	bool has_dropped;
	struct intern names; /* The frames of the output. */
	struct ids name_of;  /* By the selector's frame. */
	struct ids prefix_names, stack, prefixed;
	struct joiner joiner;
	struct call_tree tree; /* With --min, every stack waits here. */
	struct count total[COLUMNS];
	struct place last;
};

/* Takes a struct filter, untyped so that this function suits read_files. */
void filter_add(void *filter, const struct line *line);
/* Gives the sorter what is still waiting, and frees the filter. */
void filter_finish(struct filter *f, size_t columns);

#endif
