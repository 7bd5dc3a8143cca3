/* Colours the frames of one profile by whose code they are. */
#ifndef CMD_FOLDED2SVG_OWNERS_H
#define CMD_FOLDED2SVG_OWNERS_H

#include "cmd/folded2svg/heading.h"

/* Gives each node its owner. */
void owners_find(struct flame *f);
/* Then gives each its owner's colour, and makes the legend. */
void owners_colour(struct flame *f, struct heading *h);

#endif
