/* bpftrace's maps: entries of "@NAME[KEY, KEY]: COUNT", where a key that is a stack takes lines. */
#ifndef BPFTRACE2FOLDED_MAPS_H
#define BPFTRACE2FOLDED_MAPS_H

#include "common/convert/aggregate.h"

/* Set the members up to the blank line, and zero the rest. */
struct maps {
	struct aggregate *aggregate;
	struct buf chosen; /* With its "@". Until the first stack, it may be empty. */
	bool named;        /* The user chose it. */

	struct intern names;
	struct buf passed_over;  /* The second map with stacks. */
	bool open, wanted;       /* Of the entry. */
	bool from_json, indents; /* The second: some frame has been indented. */
	/* The lines that wait for the module of the function that holds them. */
	struct buf inlined;
};

/* Takes a trimmed line of text, or of -f json. Returns false if it is no part of a map. */
bool maps_read_line(struct maps *m, struct text line, bool indented);
/* Exits if the text is cut off, or lacks the map. */
void maps_finish(struct maps *m);
void maps_free(struct maps *m);

#endif
