/* The weights of a profile's functions and of their lines, and the choice among them. */
#ifndef FOLDLIST_LINES_H
#define FOLDLIST_LINES_H

#include "common/profile/profile.h"
#include "common/profile/weights.h"
#include "common/report/finder.h"

struct source_line {
	struct text path;  /* As recorded. */
	uint32_t function; /* Its place among those to show. */
	uint32_t number;
	uint32_t file; /* For the table, which numbers the paths by their hottest lines. */
	struct count self, total;
};

struct listing {
	struct intern names, files;    /* Of all functions; and their paths, as recorded. */
	struct tally weights;          /* By function. */
	struct rows functions;         /* Those to show, hottest first. */
	VEC(struct source_line) lines; /* Theirs, hottest first. */
	struct count total;
	enum unit unit;
};

/* Chooses the hottest functions, or all for 0, of those that have lines and are wanted. */
struct listing lines_choose(const struct profile *p, struct finder *wanted, size_t top);
void lines_free(struct listing *l);

#endif
