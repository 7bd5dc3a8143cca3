/* Reads both profiles into one sorter, a column each, respelling their frames first. */
#ifndef FOLDDIFF_GATHER_H
#define FOLDDIFF_GATHER_H

#include "common/cli/options.h"

struct respelling {
	bool pair, strip_hex;
	enum level level;
};

/* Each side's files are summed into its column. */
struct sorter *gather(struct options *o, const struct paths *sides, const struct respelling *how);

#endif
