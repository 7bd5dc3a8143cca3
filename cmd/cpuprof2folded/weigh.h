/* Decides how much each node of a profile weighs. */
#ifndef CPUPROF2FOLDED_WEIGH_H
#define CPUPROF2FOLDED_WEIGH_H

#include "cmd/cpuprof2folded/fold.h"

/* The amount of a node that has no stack of its own. */
#define UNSAMPLED UINT64_MAX

struct weighing {
	bool in_nanoseconds; /* Of the amounts, which are otherwise in the unit. */
	uint64_t idle;       /* What was cut from long gaps. */
	size_t long_gaps;
	struct thread_summary summary;
};

const char *weigh_unit(const struct profile *p, const struct fold_options *options);
/* Replaces each node's amount with its weight, and frees the deltas. */
struct weighing weigh_profile(
    struct profile *p, const struct fold_options *options, struct count max_gap, const char *file);

#endif
