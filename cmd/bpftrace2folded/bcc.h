/* The stacks that bcc's tools print. All of a record is indented. */
#ifndef BPFTRACE2FOLDED_BCC_H
#define BPFTRACE2FOLDED_BCC_H

#include "common/convert/aggregate.h"

/* Set the first member, and zero the rest. */
struct bcc {
	struct aggregate *aggregate;

	bool found; /* The text is known to be bcc's. */
	bool is_memleak;
	struct ids lines; /* Of the frames that have come since the kernel's last. */
	size_t indent;    /* Of the last frame. */
	struct buf bytes; /* What memleak said of the open record. */
};

/* Takes a trimmed line. */
void bcc_read_line(struct bcc *b, struct text line, size_t indent);
/* Exits if the text is cut off, and frees what it holds. */
void bcc_finish(struct bcc *b);

#endif
