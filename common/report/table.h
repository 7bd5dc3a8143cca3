/* A table for a terminal: figures on the left, and a last column of names that is cut to fit. */
#ifndef COMMON_REPORT_TABLE_H
#define COMMON_REPORT_TABLE_H

#include "common/base/text.h"

#define TABLE_COLUMNS_MAX 8

struct table_column {
	const char *title;
	bool left;            /* Aligned to the left. */
	unsigned dispensable; /* On a narrow terminal the highest go first, and those of 0 never. */
};

/* Set the first two members, and zero the rest. */
struct table {
	const struct table_column *columns;
	size_t ncolumns;
	struct buf text;
	VEC(size_t) starts;
};

/* Starts the next cell, row by row. Append to the buffer: ASCII, but in the last column. */
struct buf *table_cell(struct table *g);
/* Writes the table to the output, and frees it. */
void table_write(struct table *g);
/* Writes a paragraph that is safe to show, broken at spaces to fit. */
void table_write_prose(struct text prose);

#endif
