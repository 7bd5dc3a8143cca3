/* The figures and sentences of a verdict, which the table and the Markdown share. */
#ifndef FOLDGATE_WORDING_H
#define FOLDGATE_WORDING_H

#include "cmd/foldgate/judge.h"

struct ruling {
	const struct judgement *judgement;
	const struct runs *runs;
	const struct criteria *criteria;
	const struct options *options;
};

/* The columns that come before a finding's function. The first two are BEFORE and AFTER. */
enum { CELL_CHANGE = COLUMNS, CELL_PERCENT, CELL_P, CELL_WEIGHT, CELLS };

/* All of these append. */
void wording_cell(struct buf *out, const struct ruling *o, const struct finding *f, size_t cell);
/* What the verdict means, and how small a slowdown it could have seen. */
void wording_summary(struct buf *out, const struct ruling *o);
/* How to read the findings, and what would settle an inconclusive verdict. */
void wording_notes(struct buf *out, const struct ruling *o);
/* A shell command whose report has the same figures, or nothing if a side cannot be read again. */
void wording_command(struct buf *out, const struct ruling *o);

#endif
