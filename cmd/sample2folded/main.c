/* sample2folded: converts the call graph that macOS's sample prints. */
#include <inttypes.h>

#include "cmd/sample2folded/row.h"

enum { COLUMNS_PER_LEVEL = 2 };

static const struct tool_option own_options[] = {
	NATIVE_ADDRESSES_OPTION,
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "sample2folded",
	.operands = "[FILE]...",
	.summary = "Fold the call graph of macOS's sample.",
	.example = "sample2folded -H --by-thread app.sample.txt | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

/* A row whose callees may still follow. */
struct open_row {
	uint32_t node; /* NONE for the thread. */
	bool waits;
	uint64_t own; /* What its callees have left so far. */
};

struct graph {
	struct converter *converter;
	struct line_reader lines;
	enum { BEFORE_GRAPH, IN_GRAPH, AFTER_GRAPH } part;
	uint64_t interval; /* In nanoseconds, or 0 if the report does not say. */

	struct timeline *timeline;
	size_t thread_column;
	VEC(struct open_row) open;
};

/* The first line ends in "every 10 milliseconds". */
static void
read_interval(struct graph *g, struct text line)
{
	const size_t start = text_find_last(line, TEXT(" every ")),
		     end = text_find_last(line, TEXT(" millisecond"));
	struct count ns;

	if (end != NOT_FOUND && start < end &&
	    count_parse(text_trim(text_slice(line, start + strlen(" every"), end)), 6, &ns) ==
		COUNT_OK)
		g->interval = ns.whole;
}

static void
close_rows(struct graph *g, size_t depth)
{
	for (; g->open.len > depth; g->open.len--) {
		const struct open_row r = VEC_LAST(g->open);

		if (r.own > 0 && g->timeline != NULL)
			timeline_add(g->timeline,
			    &(const struct sample){ r.node,
				SAMPLE_UNTIMED | (r.waits ? SAMPLE_IDLE : 0), 0, count_of(r.own) });
	}
}

static void
start_thread(struct graph *g, const struct row *row)
{
	const bool timed = g->interval > 0 && row->count <= (uint64_t)TIME_MAX / g->interval;
	struct thread_info info = { .unit = "samples",
		.kind = TEXT("wall"),
		.states_summary = true,
		.summary = { row->count, row->count * g->interval, g->interval, timed } };

	if (!row_thread(row, &info))
		die_at(g->lines.place, "%s is in no thread", QUOTE(row->rest));
	close_rows(g, 0);
	g->timeline = converter_thread(g->converter, &info);
	g->thread_column = row->column;
	VEC_PUSH(g->open, (struct open_row){ NONE, false, row->count });
}

static void
add_frame(struct graph *g, const struct row *row)
{
	struct stacks *stacks = g->converter->stacks;
	const size_t indent = row->column - g->thread_column, depth = indent / COLUMNS_PER_LEVEL;
	const struct native_frame f = row_frame(row, g->converter->lines);

	if (indent % COLUMNS_PER_LEVEL != 0 || depth > g->open.len)
		die_at(g->lines.place, "this row is not indented one step from any caller");
	close_rows(g, depth);
	struct open_row *caller = &VEC_LAST(g->open);

	if (row->count > caller->own)
		die_at(g->lines.place,
		    "this row has %" PRIu64 " samples, but its caller has only %" PRIu64 " left",
		    row->count, caller->own);
	caller->own -= row->count;
	const uint32_t node = stacks_child(stacks, caller->node, native_label(stacks, &f));

	VEC_PUSH(g->open, (struct open_row){ node, row_is_waiting(&f), row->count });
}

static void
read_line(struct graph *g, struct text line)
{
	const struct text t = line_trim(line);
	struct row row;

	if (g->part != IN_GRAPH) {
		if (text_starts(t, TEXT("Analysis of sampling ")))
			read_interval(g, t);
		if (TEXT_IS(t, "Call graph:"))
			g->part = IN_GRAPH;
	} else if (text_listed("Total number in stack|Sort by top|Binary Images", t, text_starts)) {
		close_rows(g, 0);
		g->part = AFTER_GRAPH;
	} else if (!row_parse(line, &row)) {
		if (t.len > 0)
			die_at(g->lines.place, "%s is no row of a call graph", QUOTE(t));
	} else if (g->open.len == 0 || row.column <= g->thread_column) {
		start_thread(g, &row);
	} else {
		add_frame(g, &row);
	}
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct graph g = { .converter = c, .lines = { .stream = input, .place.file = c->file } };
	struct text line;
	bool after_empty = false;

	(void)settings;
	while (converter_take_line(&g.lines, &line)) {
		read_line(&g, line);
		after_empty = line.len == 0 || (after_empty && text_trim(line).len == 0);
	}
	if (g.part == BEFORE_GRAPH)
		die("%s: not a report of sample: it has no line \"Call graph:\"", c->file);
	/* People trim the sections that follow it. */
	if (g.part == IN_GRAPH && !after_empty)
		die_at(g.lines.place, "the call graph is cut off: no empty line follows it");
	close_rows(&g, 0);
	line_reader_close(&g.lines);
	free(g.open.at);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { .tool = &tool, .read = read_file };

	return converter_main(&type, NULL, argc, argv);
}
