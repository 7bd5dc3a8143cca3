/*
 * A sequence of lines, written once and read once, in memory or on disk. Each line is stored
 * without the prefix that it shares with the one before, so sorted stacks take a tenth of their
 * size. The lines need not be sorted.
 */
#ifndef COMMON_SORT_PACKED_LINES_H
#define COMMON_SORT_PACKED_LINES_H

#include "common/folded/line.h"

/* One nameless temporary file, made on first use, that holds any number of sequences. */
struct spill {
	const char *directory; /* Borrowed. */
	struct buf name;       /* For messages; empty until the file exists. */
	int fd;
	uint64_t size;
};

struct chunk;

/* Empty, and in memory, when zeroed. Only one sequence at a time may be written to a spill file. */
struct packed_lines {
	struct spill *spill;
	struct chunk *first, *last;
	uint64_t start; /* In the spill file. */
	uint64_t bytes;
};

void packed_add(struct packed_lines *packed, const struct line *line);
/* Ends the writing of a sequence that is on disk. */
void packed_seal(struct packed_lines *packed);
/* Moves a sequence that is in memory to disk, as it is, and seals it. */
void packed_spill(struct packed_lines *packed, struct spill *spill);
/* Empties the sequence into a stream, which frees the lines as it goes. All have one place. */
struct stream *packed_open(struct packed_lines *packed, struct place place);
void spill_close(struct spill *spill);

#endif
