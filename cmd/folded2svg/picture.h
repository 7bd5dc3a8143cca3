/* The SVG document, which is a whole picture without its script. */
#ifndef CMD_FOLDED2SVG_PICTURE_H
#define CMD_FOLDED2SVG_PICTURE_H

#include "cmd/folded2svg/heading.h"

struct picture_options {
	unsigned width;
	struct count min_width;
	bool inverted, script;
};

void picture_write(const struct flame *f, const struct heading *h, const struct picture_options *o);

#endif
