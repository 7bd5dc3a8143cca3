/* The one reader of folded text. See folded(5) for what it accepts. */
#ifndef COMMON_FOLDED_READER_H
#define COMMON_FOLDED_READER_H

#include "common/folded/header.h"
#include "common/io/byte_stream.h"

/* What to do with a file whose every line ends in two numbers, when one count is expected. */
enum two_counts { TWO_COUNTS_WARN, TWO_COUNTS_REFUSE, TWO_COUNTS_ACCEPT };

enum { READER_ORIGIN_BYTES = 1024 };

struct reader_options {
	size_t columns; /* A header can make it 2, before the first line. */
	bool swap;      /* Exchange the columns: a lone count goes to AFTER. */
	bool strict;
	bool count_first;
	bool sorted;                /* A line out of order is an error. */
	bool folded_only;           /* A profile is an error, and is not converted. */
	enum two_counts two_counts; /* A warning changes it, so that there is only one. */
	bool offers_diff, no_diff;  /* The tool has -d; the user gave --no-diff. */
	/* Unless NULL, converters are asked for hot lines, and this gets the rest of each. */
	void (*on_hot_line)(void *context, struct text rest);
	void *hot_line_context;

	/* What has been read so far. The header's unit may be set beforehand, by -u. */
	struct header header;
	struct header_side run; /* The same, since a caller last zeroed this. */
	char unit_origin[READER_ORIGIN_BYTES];
	bool had_header; /* In folded text, not from a converter. */
	bool has_lines;
};

/* Takes over the text, which a converter may have written. The options are borrowed. */
struct stream *reader_open(
    struct byte_stream *text, struct reader_options *options, bool converted);

#endif
