/* A line of folded text, and streams of them. */
#ifndef COMMON_FOLDED_LINE_H
#define COMMON_FOLDED_LINE_H

#include "common/base/arithmetic.h"
#include "common/base/diag.h"
#include "common/base/utf8.h"

#define LINE_FRAMES_MAX 100000
#define LINE_TOO_DEEP "a stack is deeper than the limit of 100,000 frames"
#define LINE_SUM_TOO_LARGE "counts sum past the limit of " COUNT_LIMIT

#define NO_STACK "(no stack)"
/* Starts a comment that has a line's number, its self weight, and its function's frame. */
#define HOT_LINE_START "# foldtools-line "

enum { BEFORE, AFTER, COLUMNS };

struct line {
	struct text stack; /* Never empty, and free of NULs. */
	/*
	 * The length of the prefix in common with the stack before, which may be rounded down to a
	 * multiple of four. Finding it once spares every later step those bytes.
	 */
	size_t shared;
	/* How the stack compares with the one before; -1 also when there was none. */
	int order;
	struct count count[COLUMNS]; /* An unused column is 0. */
	struct place place;
};

struct stream {
	/* Sets the line, which is valid until the next call, or returns false at the end. */
	bool (*next)(struct stream *self);
	/* Frees the stream too. */
	void (*close)(struct stream *self);
	struct line line;
};

/* Whether a line that starts with this text is a comment. "#priv;f 1" is not. */
static inline bool
line_is_comment(struct text t)
{
	return t.len > 0 && t.ptr[0] == '#' && (t.len == 1 || is_blank(t.ptr[1]));
}

/* Drops outer blanks, and the byte order marks that files joined by cat start their lines with. */
static inline struct text
line_trim(struct text t)
{
	t = text_trim(t);
	while (text_take(&t, TEXT(UTF8_BOM)))
		t = text_trim(t);
	return t;
}

/* For parts of totals that are known to fit. */
static inline void
counts_add(struct count *sums, const struct count *counts)
{
	for (size_t i = 0; i < COLUMNS; i++)
		sums[i] = count_plus(sums[i], counts[i]);
}

/* Adds a line's counts to a pair of sums, or exits if one passes the limit. */
static inline void
line_add_to(struct count *sums, const struct line *line)
{
	if (!count_add(&sums[BEFORE], line->count[BEFORE]) ||
	    !count_add(&sums[AFTER], line->count[AFTER]))
		die_at(line->place, LINE_SUM_TOO_LARGE ", at the stack %s", QUOTE(line->stack));
}

#endif
