/* A frame's name as it is shown, and cut to fit. All text is set in cells of one width. */
#ifndef CMD_FOLDED2SVG_LABEL_H
#define CMD_FOLDED2SVG_LABEL_H

#include "cmd/folded2svg/flame.h"

/* A longer name, path or title loses its middle. */
enum { LABEL_BYTES_MAX = 10000 };

/* Ready when zeroed. No part holds a control character. */
struct label {
	struct buf name; /* In full. */
	/* What the box says: the short name and, if that says nothing, the file. */
	struct buf text;
	size_t stem; /* Where the text's last component starts, as "run" in "Thread::run". */
	struct buf path, position; /* Either may be empty. A position is like ":12:5". */
	struct buf former; /* The name and location that it had in the base, if it was renamed. */
};

/* The key is NONE for the root. */
void label_set(struct label *l, const struct flame *f, uint32_t key);
/* Appends the full name and its location. */
void label_add_frame(struct buf *out, const struct label *l);
void label_free(struct label *l);

size_t label_cells(struct text t);
/* Appends what fits in that many cells, which may be nothing. viewer/canvas.js does the same. */
void label_fit(struct buf *out, struct text t, size_t stem, size_t cells);

#endif
