/* The one reader of folded text. See folded(5) for what it accepts. */
#ifndef COMMON_FOLDED_READER_H
#define COMMON_FOLDED_READER_H

#include "common/folded/header.h"

/* What to do with a file whose every line ends in two numbers, when one count is expected. */
enum two_counts { TWO_COUNTS_WARN, TWO_COUNTS_REFUSE, TWO_COUNTS_ACCEPT };

struct reader_options {
	size_t columns;
	bool swap; /* Exchange the columns: a lone count goes to AFTER. */
	bool strict;
	bool count_first;
	bool sorted;                /* A line out of order is an error. */
	enum two_counts two_counts; /* A warning changes it, so that there is only one. */
	bool offers_diff;           /* The tool has -d. */
	struct header header;
};

/* The path and the options are borrowed until the stream is closed. */
struct stream *reader_open(const char *path, struct reader_options *options);
/* Passes every line of the files, in turn, to a function. */
void reader_each(char *const *paths, size_t n, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context);

#endif
