/* A Gecko table, whether the file gives it by rows, with a schema, or by columns. */
#ifndef GECKO2FOLDED_TABLE_H
#define GECKO2FOLDED_TABLE_H

#include <math.h>

#include "common/base/array.h"
#include "common/codec/json_reader.h"

enum column {
	COL_STACK,
	COL_TIME,
	COL_TIME_DELTAS,
	COL_CPU,
	COL_PREFIX,
	COL_PREFIX_OFFSET,
	COL_FRAME,
	COL_CATEGORY,
	COL_LOCATION,
	COL_RELEVANT,
	COL_FUNC,
	COL_ADDRESS,
	COL_LIB,
	COL_FLAGS,
	COL_NAME,
	COL_IS_JS,
	COL_RESOURCE,
	COL_FILE_NAME,
	COL_SOURCE,
	COL_LINE,
	COL_COLUMN,
	COL_SOURCE_NAME,
	COL_TYPE,
	COL_ORIGINAL,
	COL_OWN_LINE,
	COL_OWN_COLUMN,
	COL_END
};

#define COL(name) ((uint32_t)1 << COL_##name)

/* Null is NaN, and a boolean is 0 or 1. */
struct cells {
	double *at;
	size_t len, cap;
};

struct table_kind {
	const char *name;
	uint32_t kept;    /* The columns to store. */
	uint32_t counted; /* Columns whose length is checked, though they are not stored. */
	bool ragged;      /* Columns may stop short. */
};

/* Absent when zeroed. */
struct table {
	const char *name, *file; /* For messages. */
	size_t len;
	uint32_t present;
	struct cells columns[COL_END];
	/* Weights are kept as text, each followed by a NUL, until their unit is known. */
	bool weighted;
	struct buf weights, weight_type;
};

void table_read(struct table *t, struct json *j, const struct table_kind *kind);
/* Leaves the table absent. */
void table_free(struct table *t);

static inline bool
table_has(const struct table *t, enum column column)
{
	return t->present >> column & 1;
}

static inline double
table_cell(const struct table *t, enum column column, size_t row)
{
	return row < t->columns[column].len ? t->columns[column].at[row] : (double)NAN;
}

/* Returns the cell if it is a whole number under the limit, else NONE. */
static inline uint32_t
table_find(const struct table *t, enum column column, size_t row, size_t limit)
{
	const double cell = table_cell(t, column, row);

	return cell >= 0 && cell < (double)MIN(limit, NONE) && cell == (double)(uint32_t)cell
	    ? (uint32_t)cell
	    : NONE;
}

_Noreturn void table_fail(const struct table *t, enum column column, size_t row, const char *cause);

/* Like table_find, but only null and -1 give NONE: naming nothing otherwise is an error. */
static inline uint32_t
table_index(const struct table *t, enum column column, size_t row, size_t limit)
{
	const uint32_t index = table_find(t, column, row, limit);

	if (index == NONE && !isnan(table_cell(t, column, row)) && table_cell(t, column, row) != -1)
		table_fail(t, column, row, "an index that names nothing");
	return index;
}

#endif
