/* Colours the frames of a comparison by what really changed. */
#ifndef CMD_FOLDED2SVG_VERDICTS_H
#define CMD_FOLDED2SVG_VERDICTS_H

#include "cmd/folded2svg/heading.h"

/* Also widens each frame by what it really lost, names the changes, and makes the legend. */
void verdicts_colour(struct flame *f, struct heading *h);

#endif
