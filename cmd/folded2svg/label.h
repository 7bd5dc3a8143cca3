/* A frame's name as it is shown, and cut to fit. All text is set in cells of one width. */
#ifndef CMD_FOLDED2SVG_LABEL_H
#define CMD_FOLDED2SVG_LABEL_H

#include "common/base/text.h"
#include "common/folded/level.h"

/* A longer name, path or title loses its middle. */
enum { LABEL_BYTES_MAX = 1000 };

/* Ready when zeroed. No part holds a control character. */
struct label {
	struct buf text; /* What the box says: the name and, if that says nothing, the file. */
	size_t name_len;
	size_t stem; /* Where the name's last component starts, as "run" in "Thread::run". */
	struct buf path, position; /* Either may be empty. A position is like ":12:5". */
};

void label_set(struct label *l, struct text key, enum level level);
/* Appends the name and its location. */
void label_add_frame(struct buf *out, const struct label *l);
void label_free(struct label *l);

size_t label_cells(struct text t);
/* Appends what fits in that many cells, which may be nothing. viewer/canvas.js does the same. */
void label_fit(struct buf *out, struct text t, size_t stem, size_t cells);

#endif
