/* Where the picture's boxes go, and which are left out. */
#ifndef CMD_FOLDED2SVG_LAYOUT_H
#define CMD_FOLDED2SVG_LAYOUT_H

#include "cmd/folded2svg/flame.h"

struct box {
	double x, width; /* In pixels. */
	uint32_t depth;
	uint32_t node; /* NONE for a strip, which stands for frames that are left out. */
};

/* Empty when zeroed. The caller frees the boxes. */
struct layout {
	VEC(struct box) boxes;
	size_t rows;
	size_t frames, narrow, deep; /* All but the root, and those left out for each reason. */
};

/* The picture ends soon after the last row that has a box of the readable width. */
void layout_make(
    struct layout *l, const struct flame *f, double width, double min_width, double readable);

#endif
