/* Decides what a profile's samples are, and how much each weighs. */
#ifndef CPUPROF2FOLDED_WEIGH_H
#define CPUPROF2FOLDED_WEIGH_H

#include "cmd/cpuprof2folded/profile.h"
#include "cmd/cpuprof2folded/settings.h"
#include "common/convert/converter.h"

struct weighing {
	struct converter *converter;
	const struct settings *settings;
	const struct profile *profile;
	struct thread_info thread; /* What is known of it apart from its samples. */
	int64_t start;             /* The time from which the deltas count. */
	/* Sets the stack of a sample on one of the profile's nodes. */
	void (*place)(void *context, uint32_t node, struct sample *s);
	void *context;
};

/* Begins the thread, and adds its samples. */
void weigh_profile(struct weighing *w);

#endif
