/* Matches the functions of two builds by file and name, and spells each pair one way. */
#ifndef COMMON_MATCH_PAIRING_H
#define COMMON_MATCH_PAIRING_H

#include "common/base/intern.h"
#include "common/folded/line.h"

/* Set the frames, and zero the rest. */
struct pairing {
	const struct intern *frames[COLUMNS];
	struct ids spelling_of; /* By a frame's number times COLUMNS, plus its side. */
	VEC(bool) minified;     /* By spelling: whether its name says nothing of which it is. */
};

/* Adds the spellings, which are at the level of functions, to an empty table. */
void pairing_solve(struct pairing *p, struct intern *spellings);
void pairing_free(struct pairing *p);

#endif
