/* The steps that each frame goes through, in their order. */
#ifndef FOLDMAP_REWRITE_H
#define FOLDMAP_REWRITE_H

#include "cmd/foldmap/origin.h"
#include "cmd/foldmap/subst.h"

struct root {
	const char *given;   /* Borrowed. */
	struct buf absolute; /* What a relative one, such as ".", also stands for. */
	bool used;
};

/* Ready when zeroed. */
struct rewriter {
	struct origins origins;
	VEC(struct root) roots;
	struct substs paths, names;
	bool short_names;
	enum level level;
	struct buf path, name, frame;
};

void rewriter_add_root(struct rewriter *r, const char *directory);
/* Takes a struct rewriter, untyped so that this function suits a renamer. */
void rewriter_rename(void *rewriter, struct text frame, struct buf *out);
/* Warns of what was given in vain, and frees the rewriter. */
void rewriter_finish(struct rewriter *r);

#endif
