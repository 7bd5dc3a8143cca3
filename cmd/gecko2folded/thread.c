#include "cmd/gecko2folded/thread.h"

#define TABLES_KEYS \
	JSON_NAME("stackTable"), JSON_NAME("frameTable"), JSON_NAME("funcTable"), \
	    JSON_NAME("resourceTable"), JSON_NAME("sources"), JSON_NAME("sourceLocationTable"), \
	    JSON_NAME("stringArray"), JSON_NAME("stringTable")

enum { STRING_ARRAY = TABLES, STRING_TABLE, TABLES_KEY_END };

static const struct table_kind kinds[] = {
	[STACKS] = { "stackTable", COL(PREFIX) | COL(PREFIX_OFFSET) | COL(FRAME) | COL(CATEGORY), 0,
	    false },
	[FRAMES] = { "frameTable",
	    COL(LOCATION) | COL(RELEVANT) | COL(CATEGORY) | COL(FUNC) | COL(ADDRESS) | COL(LIB) |
		COL(FLAGS) | COL(OWN_LINE) | COL(ORIGINAL),
	    0, false },
	[FUNCS] = { "funcTable",
	    COL(NAME) | COL(IS_JS) | COL(RELEVANT) | COL(RESOURCE) | COL(FILE_NAME) | COL(SOURCE) |
		COL(LINE) | COL(COLUMN) | COL(ORIGINAL) | COL(ADDRESS) | COL(FLAGS),
	    0, false },
	[RESOURCES] = { "resourceTable", COL(LIB) | COL(NAME) | COL(TYPE), 0, true },
	[SOURCES] = { "sources", COL(SOURCE_NAME), 0, true },
	[ORIGINALS] = { "sourceLocationTable", COL(SOURCE) | COL(OWN_LINE) | COL(OWN_COLUMN), 0,
	    true },
};

static void
read_tables_member(struct tables *t, struct json *j, int key)
{
	static const struct text array[] = { JSON_NAME("_array") };

	if (key < TABLES) {
		table_read(&t->of[key], j, &kinds[key]);
		return;
	}
	t->has_strings = true;
	if (json_peek(j) != JSON_OBJECT) {
		strings_read(&t->strings, j);
		return;
	}
	/* Some versions of the viewer saved a processed thread's strings as they held them. */
	JSON_EACH_MEMBER (member, j, array)
		strings_read(&t->strings, j);
}

void
thread_read_shared(struct tables *tables, struct json *j)
{
	static const struct text keys[] = { TABLES_KEYS };

	JSON_EACH_MEMBER (key, j, keys)
		read_tables_member(tables, j, key);
}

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

/* Reads a raw thread's "markers", keeping just the allocations of one kind, as a table. */
static void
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

static void
read_samples(struct thread *t, struct json *j, enum weight weight, bool keep_times)
{
	const uint32_t times = COL(TIME) | COL(TIME_DELTAS);
	const struct table_kind kind = { "samples",
		COL(STACK) | (keep_times || weight == WEIGHT_TIME ? times : 0) |
		    (weight == WEIGHT_CPU ? COL(CPU) : 0),
		times, false };

	table_read(&t->samples, j, &kind);
}

void
thread_read(struct thread *t, struct json *j, enum weight weight, bool keep_times)
{
	enum {
		NAME = TABLES_KEY_END,
		PROCESS_NAME,
		PID,
		TID,
		SAMPLES,
		LIBS,
		MARKERS,
		JS_ALLOCATIONS,
		NATIVE_ALLOCATIONS
	};
	static const struct text keys[] = { TABLES_KEYS, JSON_NAME("name"),
		JSON_NAME("processName"), JSON_NAME("pid"), JSON_NAME("tid"), JSON_NAME("samples"),
		JSON_NAME("libs"), JSON_NAME("markers"), JSON_NAME("jsAllocations"),
		JSON_NAME("nativeAllocations") };

	JSON_EACH_MEMBER (key, j, keys) {
		const struct table_kind allocations = { keys[key].ptr,
			COL(STACK) | (keep_times ? COL(TIME) : 0), 0, false };

		t->raw |= key == STRING_TABLE && json_peek(j) == JSON_ARRAY;
		if (key < TABLES_KEY_END)
			read_tables_member(&t->tables, j, key);
		else if (key == NAME || key == PROCESS_NAME)
			buf_set(key == NAME ? &t->name : &t->process_name, json_string(j));
		else if (key == PID || key == TID)
			json_scalar_or_skip(j, key == PID ? &t->pid : &t->tid);
		else if (key == SAMPLES)
			read_samples(t, j, weight, keep_times);
		else if (key == LIBS)
			process_read_libs(&t->own, j);
		else if (key == MARKERS && weight >= WEIGHT_JS_ALLOC)
			markers_read(&t->allocations, j, weight);
		else if (key >= JS_ALLOCATIONS &&
		    weight == (key == JS_ALLOCATIONS ? WEIGHT_JS_ALLOC : WEIGHT_NATIVE_ALLOC))
			table_read(&t->allocations, j, &allocations);
		else
			json_skip(j);
	}
	if (!table_has(&t->samples, COL_STACK) && (t->samples.name == NULL || t->samples.len > 0))
		json_fail(j, "a thread has no \"samples\" with a \"stack\" column");
}

void
tables_free(struct tables *t)
{
	for (size_t i = 0; i < TABLES; i++)
		table_free(&t->of[i]);
	strings_free(&t->strings);
}

void
thread_free(struct thread *t)
{
	free(t->name.at);
	free(t->process_name.at);
	free(t->pid.at);
	free(t->tid.at);
	tables_free(&t->tables);
	table_free(&t->samples);
	table_free(&t->allocations);
	process_free(&t->own);
}
