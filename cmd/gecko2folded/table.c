#include "cmd/gecko2folded/table.h"

#include "common/base/diag.h"

/* Real schemas have about ten columns. */
enum { POSITIONS_MAX = 32 };
enum { KEY_WEIGHT = COL_END, KEY_DURATION, KEY_WEIGHT_TYPE, KEY_LENGTH, KEY_SCHEMA, KEY_DATA };

static const struct text keys[] = { JSON_NAME("stack"), JSON_NAME("time"), JSON_NAME("timeDeltas"),
	JSON_NAME("threadCPUDelta"), JSON_NAME("prefix"), JSON_NAME("prefixOffset"),
	JSON_NAME("frame"), JSON_NAME("category"), JSON_NAME("location"),
	JSON_NAME("relevantForJS"), JSON_NAME("func"), JSON_NAME("address"), JSON_NAME("lib"),
	JSON_NAME("flags"), JSON_NAME("name"), JSON_NAME("isJS"), JSON_NAME("resource"),
	JSON_NAME("fileName"), JSON_NAME("source"), JSON_NAME("lineNumber"),
	JSON_NAME("columnNumber"), JSON_NAME("filename"), JSON_NAME("type"),
	JSON_NAME("originalLocation"), JSON_NAME("line"), JSON_NAME("column"), JSON_NAME("weight"),
	JSON_NAME("duration"), JSON_NAME("weightType"), JSON_NAME("length"), JSON_NAME("schema"),
	JSON_NAME("data") };

/* A table in the making. Rows can come before their schema, so they are stored by position. */
struct reading {
	const struct table_kind *kind;
	size_t lengths[KEY_WEIGHT + 1], declared_length;
	bool has_length, has_schema, has_rows;
	uint32_t wanted_positions;
	uint8_t position_of[COL_END];
	struct cells by_position[POSITIONS_MAX];
};

static inline double
read_cell(struct json *j)
{
	if (json_take(j, JSON_NULL))
		return (double)NAN;
	if (json_take(j, JSON_TRUE))
		return 1;
	if (json_take(j, JSON_FALSE))
		return 0;
	if (json_peek(j) != JSON_NUMBER)
		json_expected(j, "a number");
	return json_real(j);
}

static void
read_column(struct table *t, struct json *j, struct reading *r, int column)
{
	const bool kept = r->kind->kept >> column & 1;

	if (!kept && !(r->kind->counted >> column & 1)) {
		json_skip(j);
		return;
	}
	t->present |= (uint32_t)1 << column;
	JSON_EACH_ITEM (j) {
		if (kept)
			VEC_PUSH(t->columns[column], read_cell(j));
		else
			json_skip(j);
		r->lengths[column]++;
	}
}

static void
read_weights(struct table *t, struct json *j, struct reading *r)
{
	t->weighted = true;
	JSON_EACH_ITEM (j) {
		if (!json_take(j, JSON_NUMBER))
			json_expected(j, "a number");
		buf_add(&t->weights, json_taken(j));
		buf_add_byte(&t->weights, '\0');
		r->lengths[KEY_WEIGHT]++;
	}
}

static void
read_schema(struct table *t, struct json *j, struct reading *r)
{
	r->has_schema = true;
	JSON_EACH_MEMBER (key, j, keys) {
		const int64_t position = json_integer(j);

		if (key >= COL_END || !(r->kind->kept >> key & 1))
			continue;
		if (position < 0 || position >= POSITIONS_MAX ||
		    (r->wanted_positions >> position & 1))
			json_fail(j, "the schema of %s has a bad position for \"%s\"", t->name,
			    keys[key].ptr);
		t->present |= (uint32_t)1 << key;
		r->position_of[key] = (uint8_t)position;
		r->wanted_positions |= (uint32_t)1 << position;
	}
}

static inline void
store(struct cells *cells, size_t row, double value)
{
	/* Rows are cut short where the rest is null. */
	while (cells->len < row)
		VEC_PUSH(*cells, (double)NAN);
	VEC_PUSH(*cells, value);
}

static void
read_rows(struct table *t, struct json *j, struct reading *r)
{
	r->has_rows = true;
	JSON_EACH_ITEM (j) {
		size_t position = 0;

		JSON_EACH_ITEM (j) {
			if (position < POSITIONS_MAX &&
			    (r->has_schema ? r->wanted_positions >> position & 1
					   : json_peek(j) <= JSON_NUMBER))
				store(&r->by_position[position], t->len, read_cell(j));
			else
				json_skip(j);
			position++;
		}
		t->len++;
	}
}

static void
finish_rows(struct table *t, const struct json *j, struct reading *r)
{
	if (!r->has_schema || !r->has_rows)
		json_fail(j, "%s has no \"%s\"", t->name, r->has_schema ? "data" : "schema");
	for (enum column column = 0; column < COL_END; column++) {
		struct cells *cells = &r->by_position[r->position_of[column]];

		if (!table_has(t, column))
			continue;
		free(t->columns[column].at);
		t->columns[column] = *cells;
		*cells = (struct cells){ 0 };
	}
	for (size_t i = 0; i < POSITIONS_MAX; i++)
		free(r->by_position[i].at);
	t->weighted = false;
}

static void
finish_columns(struct table *t, const struct json *j, const struct reading *r)
{
	const uint32_t needed =
	    COL(STACK) | COL(PREFIX) | COL(PREFIX_OFFSET) | COL(FRAME) | COL(FUNC) | COL(NAME);

	for (size_t i = 0; i < LENGTH(r->lengths); i++)
		t->len = MAX(t->len, r->lengths[i]);
	if (r->kind->ragged)
		return;
	if (r->has_length && r->declared_length != t->len)
		json_fail(j, "%s has the length %zu, but its longest column has %zu rows", t->name,
		    r->declared_length, t->len);
	for (size_t i = 0; i < LENGTH(r->lengths); i++) {
		if (r->lengths[i] == t->len ||
		    !(i == KEY_WEIGHT ? t->weighted : table_has(t, (enum column)i)))
			continue;
		/* Some producers write an empty array for a column that they have nothing for. */
		if (r->lengths[i] > 0 || i == KEY_WEIGHT || (needed >> i & 1))
			json_fail(j,
			    "%s has columns of unequal length: %zu rows, but %zu in \"%s\"",
			    t->name, t->len, r->lengths[i], keys[i].ptr);
		t->present &= ~((uint32_t)1 << i);
	}
}

void
table_read(struct table *t, struct json *j, const struct table_kind *kind)
{
	struct reading r = { .kind = kind };

	table_free(t);
	t->name = kind->name;
	t->file = j->name;
	JSON_EACH_MEMBER (key, j, keys) {
		if (key < COL_END) {
			read_column(t, j, &r, key);
		} else if (key == KEY_WEIGHT_TYPE) {
			buf_set(&t->weight_type, json_string(j));
		} else if (key == KEY_LENGTH) {
			r.declared_length = (size_t)json_integer(j);
			r.has_length = true;
		} else if (key == KEY_SCHEMA) {
			read_schema(t, j, &r);
		} else if (key == KEY_DATA) {
			read_rows(t, j, &r);
		} else if (!t->weighted) {
			read_weights(t, j, &r);
		} else {
			json_skip(j);
		}
	}
	if (r.has_schema || r.has_rows)
		finish_rows(t, j, &r);
	else
		finish_columns(t, j, &r);
}

void
table_free(struct table *t)
{
	for (size_t i = 0; i < COL_END; i++)
		free(t->columns[i].at);
	free(t->weights.at);
	free(t->weight_type.at);
	*t = (struct table){ 0 };
}

void
table_fail(const struct table *t, enum column column, size_t row, const char *cause)
{
	const double cell = table_cell(t, column, row);

	if (isnan(cell))
		die("%s: row %zu of %s has no \"%s\"", t->file, row, t->name, keys[column].ptr);
	die("%s: row %zu of %s: \"%s\" is %.15g, %s", t->file, row, t->name, keys[column].ptr, cell,
	    cause);
}
