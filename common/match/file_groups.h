/* Sorts the files of two builds into groups, within which functions can pair. */
#ifndef COMMON_MATCH_FILE_GROUPS_H
#define COMMON_MATCH_FILE_GROUPS_H

#include "common/base/intern.h"
#include "common/folded/line.h"

struct file_match {
	/* Usually one file a side. More, where versions or hashes hide which is which. */
	uint32_t group;
	uint32_t spelling; /* The path that the second side has for it, or would have. */
};

/* Add paths to the first member, and zero the rest. */
struct files {
	struct intern paths[COLUMNS];
	struct file_match *matches[COLUMNS];
	struct intern spellings;
	uint32_t groups;
};

/* For each file of the first side, the array has the one that holds the same functions, or NONE. */
void files_solve(struct files *f, const uint32_t *like);
void files_free(struct files *f);

#endif
