/* Reads a profile into memory. */
#ifndef COMMON_PROFILE_LOAD_H
#define COMMON_PROFILE_LOAD_H

#include "common/folded/reader.h"
#include "common/input/runs.h"
#include "common/profile/profile.h"
#include "common/sort/sorter.h"

/* What the runs of a profile are to be, where there is no base. */
enum division {
	DIVIDE_NOT,     /* All is one run, whose lines are kept only if it is a diff or sorted. */
	DIVIDE_BY_FILE, /* But diffs are summed. */
	/* Each root frame is taken off, and gives a run. The lines must be sorted. */
	DIVIDE_BY_ROOT
};

/* All is borrowed, and the reader's options for as long as the profile lasts. */
struct profile_source {
	const struct runs *operands;
	const struct runs *base; /* Unless NULL, the operands are the new side of a comparison. */
	struct reader_options *read;
	const struct sorter_options *sort; /* Unless NULL, a run has each stack once, in order. */
	enum division division;
};

struct profile profile_load(const struct profile_source *source);

#endif
