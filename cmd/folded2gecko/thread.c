#include "cmd/folded2gecko/thread.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/array.h"
#include "common/frame/frame.h"

/* What a column holds. Frames and functions have the same rows. */
enum cell {
	ROW,
	PREFIX,
	STACK_FRAME,
	STACK_CATEGORY,
	CATEGORY,
	NAME,
	IS_JS,
	FILE_NAME,
	LINE,
	COLUMN,
	ZERO,
	MINUS_ONE,
	NOTHING,
	NO
};

struct column {
	const char *name;
	enum cell cell;
};

static const struct column stack_columns[] = { { "prefix", PREFIX }, { "frame", STACK_FRAME },
	{ "category", STACK_CATEGORY }, { "subcategory", ZERO }, { 0 } };
static const struct column frame_columns[] = { { "func", ROW }, { "category", CATEGORY },
	{ "subcategory", ZERO }, { "line", LINE }, { "column", COLUMN }, { "address", MINUS_ONE },
	{ "inlineDepth", ZERO }, { "nativeSymbol", NOTHING }, { "innerWindowID", NOTHING },
	{ "implementation", NOTHING }, { 0 } };
static const struct column func_columns[] = { { "name", NAME }, { "isJS", IS_JS },
	{ "relevantForJS", NO }, { "resource", MINUS_ONE }, { "fileName", FILE_NAME },
	{ "lineNumber", LINE }, { "columnNumber", COLUMN }, { 0 } };

/* Gives rows to a stack and to those of its callers that have none, parents first. */
static void
number_stack(struct thread_writer *w, uint32_t node, struct ids *missing)
{
	const struct call_tree *tree = &w->export->profile.tree;

	for (; node != NONE && id_map_get(&w->stack_of, node) == NONE;
	     node = tree_parent(tree, node))
		VEC_PUSH(*missing, node);
	while (missing->len > 0) {
		node = missing->at[--missing->len];
		const uint32_t label = tree_label(tree, node);

		(void)id_map_set(&w->stack_of, node, (uint32_t)w->nodes.len);
		VEC_PUSH(w->nodes, node);
		if (id_map_get(&w->frame_of, label) == NONE) {
			(void)id_map_set(&w->frame_of, label, (uint32_t)w->labels.len);
			VEC_PUSH(w->labels, label);
		}
	}
}

/* A negative number is null. */
static int64_t
number_in(struct thread_writer *w, enum cell cell, size_t row)
{
	const struct call_tree *tree = &w->export->profile.tree;

	if (cell == ROW)
		return (int64_t)row;
	if (cell == PREFIX) {
		const uint32_t parent = tree_parent(tree, w->nodes.at[row]);

		return parent != NONE ? (int64_t)w->stack_of.at[parent] : -1;
	}
	const uint32_t label =
	    cell <= STACK_CATEGORY ? tree_label(tree, w->nodes.at[row]) : w->labels.at[row];

	if (cell == STACK_FRAME)
		return w->frame_of.at[label];
	if (cell == STACK_CATEGORY || cell == CATEGORY)
		return w->categories[label];
	const struct frame f = frame_parse(intern_text(&w->export->profile.frames, label));

	if (cell == NAME)
		return intern_add(&w->strings, f.name);
	if (cell == FILE_NAME)
		return frame_has_location(&f) ? (int64_t)intern_add(&w->strings, f.path) : -1;
	return cell == LINE ? f.line : f.column;
}

static void
put_cell(struct thread_writer *w, enum cell cell, size_t row)
{
	static const char *const constants[] = { "0", "-1", "null", "false" };

	if (cell >= ZERO) {
		json_put_raw(w->json, NULL, constants[cell - ZERO]);
	} else if (cell == IS_JS) {
		json_put_raw(w->json, NULL,
		    w->categories[w->labels.at[row]] == CATEGORY_SCRIPT ? "true" : "false");
	} else {
		const int64_t n = number_in(w, cell, row);

		if (n < 0)
			json_put_raw(w->json, NULL, "null");
		else
			json_put_unsigned(w->json, NULL, (uint64_t)n);
	}
}

static void
put_table(struct thread_writer *w, const char *name, const struct column *columns, size_t rows)
{
	json_begin(w->json, name, '{');
	json_put_unsigned(w->json, "length", rows);
	for (; columns->name != NULL; columns++) {
		json_begin(w->json, columns->name, '[');
		for (size_t row = 0; row < rows; row++)
			put_cell(w, columns->cell, row);
		json_end(w->json, ']');
	}
	json_end(w->json, '}');
}

/* Writes the count times ten to the power of shift, from -6 to 3, losing no digit. */
static void
put_shifted(struct json_writer *json, struct count c, int shift)
{
	enum { WHOLE_DIGITS = 20 };
	char digits[COUNT_TEXT_MAX + 2];
	const size_t len =
	    (size_t)snprintf(digits, sizeof(digits), "%020" PRIu64 "%09" PRIu32, c.whole, c.nanos);
	const size_t point = (size_t)((int64_t)shift + WHOLE_DIGITS),
		     first = MIN(strspn(digits, "0"), point - 1);
	size_t end = len + 1;

	memmove(digits + point + 1, digits + point, len - point);
	digits[point] = '.';
	while (digits[end - 1] == '0')
		end--;
	digits[end - (end - 1 == point)] = '\0';
	json_put_raw(json, NULL, digits + first);
}

/* Folded text has no timeline, so each sample starts where the one before it ends. */
static void
put_samples(struct thread_writer *w, const struct run *p)
{
	static const char *const columns[] = { "stack", "time", "weight" };
	const enum unit unit = w->export->profile.header->unit;
	const bool timed = unit <= UNIT_S;
	const int shift = timed ? 3 * ((int)unit - UNIT_MS) : 0;

	json_begin(w->json, "samples", '{');
	json_put_unsigned(w->json, "length", p->len);
	json_put_text(w->json, "weightType",
	    text_of(timed                ? "tracing-ms"
		    : unit == UNIT_BYTES ? "bytes"
					 : "samples"));
	for (size_t column = 0; column < LENGTH(columns); column++) {
		struct count time = { 0 };

		json_begin(w->json, columns[column], '[');
		for (size_t i = 0; i < p->len; i++) {
			const struct run_line *s = &p->at[i];

			if (column == 0)
				json_put_unsigned(w->json, NULL, w->stack_of.at[s->node]);
			else
				put_shifted(w->json, column == 1 ? time : s->weight, shift);
			time = count_plus(time, s->weight);
		}
		json_end(w->json, ']');
	}
	json_end(w->json, '}');
}

void
thread_write(struct thread_writer *w, size_t index)
{
	const struct run *p = &w->export->profile.runs.at[index];
	struct ids missing = { 0 };
	struct buf name = { 0 };

	for (size_t i = 0; i < p->len; i++)
		number_stack(w, p->at[i].node, &missing);
	json_begin(w->json, NULL, '{');
	export_run_name(&name, w->export, p);
	json_put_text(w->json, "name", buf_text(&name));
	json_put_raw(w->json, "isMainThread", index == 0 ? "true" : "false");
	json_put_text(w->json, "pid", TEXT("1"));
	json_put_unsigned(w->json, "tid", index + 1);
	json_put_raw(w->json, NULL,
	    "\"processType\":\"default\",\"processStartupTime\":0,\"processShutdownTime\":null"
	    ",\"registerTime\":0,\"unregisterTime\":null,\"pausedRanges\":[]");
	put_samples(w, p);
	put_table(w, "stackTable", stack_columns, w->nodes.len);
	put_table(w, "frameTable", frame_columns, w->labels.len);
	put_table(w, "funcTable", func_columns, w->labels.len);
	json_put_raw(w->json, NULL,
	    "\"resourceTable\":{\"length\":0,\"lib\":[],\"name\":[],\"host\":[],\"type\":[]}"
	    ",\"nativeSymbols\":{\"length\":0,\"libIndex\":[],\"address\":[],\"name\":[],\"functionSize\":[]}"
	    ",\"markers\":{\"length\":0,\"data\":[],\"name\":[],\"startTime\":[],\"endTime\":[],\"phase\":[],\"category\":[]}");
	json_begin(w->json, "stringArray", '[');
	for (uint32_t i = 0; i < intern_count(&w->strings); i++)
		json_put_text(w->json, NULL, intern_text(&w->strings, i));
	json_end(w->json, ']');
	json_end(w->json, '}');
	while (w->nodes.len > 0)
		w->stack_of.at[w->nodes.at[--w->nodes.len]] = NONE;
	while (w->labels.len > 0)
		w->frame_of.at[w->labels.at[--w->labels.len]] = NONE;
	intern_free(&w->strings);
	free(missing.at);
	free(name.at);
}

void
thread_writer_free(struct thread_writer *w)
{
	free(w->stack_of.at);
	free(w->frame_of.at);
	free(w->nodes.at);
	free(w->labels.at);
}
