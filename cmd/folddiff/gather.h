/* Reads both profiles into one sorter, a column each, respelling their frames first. */
#ifndef FOLDDIFF_GATHER_H
#define FOLDDIFF_GATHER_H

#include "common/cli/options.h"

struct respelling {
	bool pair, strip_hex;
	enum level level;
};

/* The files are in the order of the columns. */
struct sorter *gather(struct options *o, char *const *files, const struct respelling *how);

#endif
