/* Matches the functions of two builds, and spells each pair one way. See folddiff(1). */
#ifndef COMMON_PAIR_PAIRING_H
#define COMMON_PAIR_PAIRING_H

#include "common/sort/packed_lines.h"
#include "common/stack/splitter.h"

/* One build's lines, kept so that they can be read again once the pairs are known. */
struct pairing_side {
	struct splitter splitter;
	struct packed_lines lines;
	struct place end;
	uint32_t *spelling_of; /* By frame; set by pairing_solve. */
};

/* Empty when zeroed. */
struct pairing {
	struct pairing_side sides[COLUMNS];
	struct intern spellings;
};

/* Takes a struct pairing_side, untyped so that this function suits reader_each. */
void pairing_add(void *side, const struct line *line);
void pairing_solve(struct pairing *p);
/* Returns the spelling, at the level of functions, of a frame that the side has. */
struct text pairing_spelling(const struct pairing *p, size_t side, struct text frame);
/* Gives the side's lines again, once. Their order member means nothing. */
struct stream *pairing_replay(struct pairing *p, size_t side);
void pairing_free(struct pairing *p);

#endif
