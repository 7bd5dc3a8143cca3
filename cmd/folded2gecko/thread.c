#include "cmd/folded2gecko/thread.h"

#include "common/report/escape.h"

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
	const struct call_tree *tree = &w->export->tree;

	for (; node != NONE && w->stack_plus_one.at[node] == 0; node = tree_parent(tree, node))
		VEC_PUSH(*missing, node);
	while (missing->len > 0) {
		node = missing->at[--missing->len];
		const uint32_t label = tree_label(tree, node);

		VEC_PUSH(w->nodes, node);
		w->stack_plus_one.at[node] = (uint32_t)w->nodes.len;
		if (w->frame_plus_one.at[label] == 0) {
			VEC_PUSH(w->labels, label);
			w->frame_plus_one.at[label] = (uint32_t)w->labels.len;
		}
	}
}

/* A negative number is null. */
static int64_t
number_in(struct thread_writer *w, enum cell cell, size_t row)
{
	const struct call_tree *tree = &w->export->tree;

	if (cell == ROW)
		return (int64_t)row;
	if (cell == PREFIX) {
		const uint32_t parent = tree_parent(tree, w->nodes.at[row]);

		return parent != NONE ? (int64_t)w->stack_plus_one.at[parent] - 1 : -1;
	}
	const uint32_t label =
	    cell <= STACK_CATEGORY ? tree_label(tree, w->nodes.at[row]) : w->labels.at[row];

	if (cell == STACK_FRAME)
		return (int64_t)w->frame_plus_one.at[label] - 1;
	if (cell == STACK_CATEGORY || cell == CATEGORY)
		return w->categories[label];
	const struct frame f = frame_parse(intern_text(&w->export->frames, label));

	if (cell == NAME)
		return intern_add(&w->strings, f.name);
	if (cell == FILE_NAME)
		return frame_has_location(&f) ? (int64_t)intern_add(&w->strings, f.path) : -1;
	return cell == LINE ? f.line : f.column;
}

static void
add_cell(struct thread_writer *w, enum cell cell, size_t row)
{
	static const char *const constants[] = { "0", "-1", "null", "false" };

	if (cell >= ZERO) {
		buf_add_string(w->out, constants[cell - ZERO]);
	} else if (cell == IS_JS) {
		buf_add_string(
		    w->out, w->categories[w->labels.at[row]] == CATEGORY_SCRIPT ? "true" : "false");
	} else {
		const int64_t n = number_in(w, cell, row);

		if (n < 0)
			buf_add_string(w->out, "null");
		else
			count_append(w->out, count_of((uint64_t)n));
	}
}

static void
add_table(struct thread_writer *w, const char *name, const struct column *columns, size_t rows)
{
	buf_printf(w->out, ",\"%s\":{\"length\":%zu", name, rows);
	for (; columns->name != NULL; columns++) {
		buf_printf(w->out, ",\"%s\":[", columns->name);
		for (size_t row = 0; row < rows; row++) {
			buf_repeat(w->out, ',', row > 0);
			add_cell(w, columns->cell, row);
			export_drain(w->out);
		}
		buf_add_byte(w->out, ']');
	}
	buf_add_byte(w->out, '}');
}

/* Folded text has no timeline, so each sample starts where the one before it ends. */
static void
add_samples(struct thread_writer *w, const struct export_profile *p)
{
	static const char *const columns[] = { "stack", "time", "weight" };
	const bool timed = w->unit <= UNIT_S;
	const int shift = timed ? 3 * ((int)w->unit - UNIT_MS) : 0;

	buf_printf(w->out, ",\"samples\":{\"length\":%zu,\"weightType\":\"%s\"", p->samples.len,
	    timed                       ? "tracing-ms"
		: w->unit == UNIT_BYTES ? "bytes"
					: "samples");
	for (size_t column = 0; column < LENGTH(columns); column++) {
		struct count time = { 0 };

		buf_printf(w->out, ",\"%s\":[", columns[column]);
		for (size_t i = 0; i < p->samples.len; i++) {
			const struct export_sample *s = &p->samples.at[i];

			buf_repeat(w->out, ',', i > 0);
			if (column == 0)
				count_append(w->out, count_of(w->stack_plus_one.at[s->node] - 1));
			else
				count_append_shifted(w->out, column == 1 ? time : s->weight, shift);
			time = count_plus(time, s->weight);
			export_drain(w->out);
		}
		buf_add_byte(w->out, ']');
	}
	buf_add_byte(w->out, '}');
}

static void
add_strings(struct thread_writer *w)
{
	buf_add_string(w->out, ",\"stringArray\":[");
	for (uint32_t i = 0; i < intern_count(&w->strings); i++) {
		buf_repeat(w->out, ',', i > 0);
		escape_json(w->out, intern_text(&w->strings, i));
		export_drain(w->out);
	}
	buf_add_byte(w->out, ']');
}

void
thread_write(struct thread_writer *w, size_t index)
{
	const struct export_profile *p = &w->export->profiles.at[index];
	struct ids missing = { 0 };

	VEC_EXTEND(w->stack_plus_one, w->export->tree.nodes.len);
	VEC_EXTEND(w->frame_plus_one, (size_t)intern_count(&w->export->frames));
	for (size_t i = 0; i < p->samples.len; i++)
		number_stack(w, p->samples.at[i].node, &missing);
	buf_add_string(w->out, "{\"name\":");
	escape_json(w->out, buf_text(&p->name));
	buf_printf(w->out, ",\"isMainThread\":%s,\"pid\":\"1\",\"tid\":%zu",
	    index == 0 ? "true" : "false", index + 1);
	buf_add_string(w->out,
	    ",\"processType\":\"default\",\"processStartupTime\":0,\"processShutdownTime\":null"
	    ",\"registerTime\":0,\"unregisterTime\":null,\"pausedRanges\":[]");
	add_samples(w, p);
	add_table(w, "stackTable", stack_columns, w->nodes.len);
	add_table(w, "frameTable", frame_columns, w->labels.len);
	add_table(w, "funcTable", func_columns, w->labels.len);
	buf_add_string(w->out,
	    ",\"resourceTable\":{\"length\":0,\"lib\":[],\"name\":[],\"host\":[],\"type\":[]}"
	    ",\"nativeSymbols\":{\"length\":0,\"libIndex\":[],\"address\":[],\"name\":[],\"functionSize\":[]}"
	    ",\"markers\":{\"length\":0,\"data\":[],\"name\":[],\"startTime\":[],\"endTime\":[],\"phase\":[],\"category\":[]}");
	add_strings(w);
	buf_add_byte(w->out, '}');
	while (w->nodes.len > 0)
		w->stack_plus_one.at[w->nodes.at[--w->nodes.len]] = 0;
	while (w->labels.len > 0)
		w->frame_plus_one.at[w->labels.at[--w->labels.len]] = 0;
	intern_free(&w->strings);
	free(missing.at);
}

void
thread_writer_free(struct thread_writer *w)
{
	free(w->stack_plus_one.at);
	free(w->frame_plus_one.at);
	free(w->nodes.at);
	free(w->labels.at);
}
