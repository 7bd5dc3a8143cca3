/* Reads both sides into a sorter, with their frames spelled as the options ask. */
#ifndef FOLDDIFF_GATHER_H
#define FOLDDIFF_GATHER_H

#include "common/cli/options.h"

struct respelling {
	enum level level;
	bool strip_hex, pair;
};

/* Sets what each column of the sorter is to be divided by, to give the mean of its runs. */
struct sorter *gather(
    struct options *o, const struct runs *sides, const struct respelling *how, size_t *divisors);

#endif
