/* Where the picture's boxes go, and which are left out. */
#ifndef CMD_FOLDED2SVG_LAYOUT_H
#define CMD_FOLDED2SVG_LAYOUT_H

#include "cmd/folded2svg/flame.h"

struct box {
	double x, width; /* In pixels, within the graph. */
	uint32_t depth;
	uint32_t node; /* NONE for a run of siblings that are each too narrow. */
};

struct panel {
	double x, width; /* The width is 0 for a graph with no weight. */
	VEC(struct box) boxes;
};

/* Empty when zeroed. */
struct layout {
	struct panel panels[GRAPHS];
	size_t rows;
	size_t frames, narrow, deep; /* All but the roots, and those left out for each reason. */
};

/* Sets the graphs side by side, at one scale. */
void layout_make(struct layout *l, const struct flame *f, double width, double min_width);
void layout_free(struct layout *l);

#endif
