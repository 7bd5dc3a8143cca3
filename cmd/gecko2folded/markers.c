#include "cmd/gecko2folded/markers.h"

/* A marker's stack is a little thread, whose one sample points into the real thread's tables. */
static double
read_stack(struct json *j, double *time)
{
	static const struct text keys[] = { JSON_NAME("samples") };
	static const struct table_kind kind = { "a marker's samples", COL(STACK) | COL(TIME), 0,
		false };
	struct table samples = { 0 };

	JSON_EACH_MEMBER (key, j, keys)
		table_read(&samples, j, &kind);
	const double stack = table_cell(&samples, COL_STACK, 0);
	*time = table_cell(&samples, COL_TIME, 0);
	table_free(&samples);
	return stack;
}

static void
read_payload(struct table *allocations, struct json *j, struct text type, struct buf *size)
{
	enum { TYPE, SIZE, STACK };
	static const struct text keys[] = { JSON_NAME("type"), JSON_NAME("size"),
		JSON_NAME("stack") };
	static const enum json_type types[] = { JSON_STRING, JSON_NUMBER, JSON_OBJECT };
	double stack = (double)NAN, time = (double)NAN;
	bool wanted = false;

	size->len = 0;
	JSON_EACH_MEMBER (key, j, keys) {
		if (!json_is_or_skip(j, types[key]))
			continue;
		if (key == TYPE)
			wanted = text_equal(json_string(j), type);
		else if (key == SIZE)
			buf_set(size, json_scalar(j));
		else
			stack = read_stack(j, &time);
	}
	if (!wanted)
		return;
	if (size->len == 0)
		json_fail(j, "an allocation has no size");
	if (allocations->name == NULL)
		*allocations = (struct table){ .name = "the allocation markers",
			.file = j->name,
			.present = COL(STACK) | COL(TIME),
			.weighted = true };
	VEC_PUSH(allocations->columns[COL_STACK], stack);
	VEC_PUSH(allocations->columns[COL_TIME], time);
	buf_add(&allocations->weights, buf_text(size));
	buf_add_byte(&allocations->weights, '\0');
	allocations->len++;
}

void
markers_read(struct table *allocations, struct json *j, enum weight weight)
{
	static const struct text keys[] = { JSON_NAME("data") };
	const struct text type =
	    weight == WEIGHT_JS_ALLOC ? TEXT("JS allocation") : TEXT("Native allocation");
	struct table found = { 0 };
	struct buf size = { 0 };

	if (!json_is_or_skip(j, JSON_OBJECT))
		return;
	/* The payload is a row's only object. In processed files "data" has no rows. */
	JSON_EACH_MEMBER (key, j, keys) {
		JSON_EACH_ITEM (j) {
			if (!json_is_or_skip(j, JSON_ARRAY))
				continue;
			JSON_EACH_ITEM (j)
				if (json_is_or_skip(j, JSON_OBJECT))
					read_payload(&found, j, type, &size);
		}
	}
	if (found.name != NULL) {
		table_free(allocations);
		*allocations = found;
	}
	free(size.at);
}
