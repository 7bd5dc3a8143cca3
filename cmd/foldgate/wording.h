/* The figures and sentences of a verdict, which the table and the Markdown share. */
#ifndef FOLDGATE_WORDING_H
#define FOLDGATE_WORDING_H

#include "common/cli/options.h"
#include "common/compare/changes.h"

enum verdict { VERDICT_OK, VERDICT_INCONCLUSIVE, VERDICT_REGRESSION };

struct ruling {
	const struct comparison *comparison;
	const struct intern *keys;
	const struct options *options;
	struct changes changes;
	struct findings findings; /* Those of the changes that the verdict is about. */
	enum verdict verdict;
};

/* The columns that come before a finding's function. The first two are BEFORE and AFTER. */
enum { CELL_CHANGE = COLUMNS, CELL_PERCENT, CELL_P, CELL_WEIGHT, CELLS };

/* All of these append. */
void wording_cell(struct buf *out, const struct ruling *o, const struct finding *f, size_t cell);
/* What the verdict means. */
void wording_summary(struct buf *out, const struct ruling *o);
void wording_totals(struct buf *out, const struct ruling *o);
/* What the runs could have shown, or what would settle the verdict; or nothing. */
void wording_advice(struct buf *out, const struct ruling *o);
/* A shell command whose report has the same figures, or nothing if there is none. */
void wording_command(struct buf *out, const struct ruling *o);

#endif
