/* sample2folded: converts the call graph that macOS's sample prints. */
#include <inttypes.h>

#include "common/convert/native.h"

enum { COLUMNS_PER_LEVEL = 2 };

static const struct tool_option own_options[] = {
	NATIVE_ADDRESSES_OPTION,
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "sample2folded",
	.summary = "Fold the call graph of macOS's sample.",
	.example = "sample2folded -H --by-thread app.sample.txt | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

/* A row of the call graph: marks that indent it, a count, and a thread or a frame. */
struct row {
	size_t column;  /* Of the count. */
	uint64_t count; /* It includes the callees'. */
	struct text rest;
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

/* Calls such as read and open are not here: their time is what a slow program is slow with. */
#define WAITING_CALLS \
	"__accept|__accept_nocancel|__psynch_cvwait|__psynch_mutexwait|__psynch_rw_rdlock|" \
	"__psynch_rw_wrlock|__pselect|__select|__select_nocancel|__semwait_signal|" \
	"__semwait_signal_nocancel|__sigsuspend|__sigsuspend_nocancel|__sigwait|__ulock_wait|" \
	"__ulock_wait2|__wait4|__wait4_nocancel|__workq_kernreturn|kevent|kevent64|kevent_id|" \
	"kevent_qos|mach_msg_trap|mach_msg2_trap|mach_msg_overwrite_trap|mach_wait_until|poll|" \
	"sem_wait|semaphore_timedwait_trap|semaphore_wait_signal_trap|semaphore_wait_trap|waitid"

static bool
is_mark(char c)
{
	return is_blank(c) || c == '+' || c == '!' || c == ':' || c == '|';
}

static bool
is_in_id(char c)
{
	return !is_blank(c) && c != ':';
}

/* Returns nothing if the start is not found. */
static struct text
after_last(struct text t, struct text start)
{
	const size_t found = text_find_last(t, start);

	return text_from(t, found != NOT_FOUND ? found + start.len : t.len);
}

/* Returns false for a line that is no row. */
static bool
row_parse(struct text line, struct row *row)
{
	row->column = text_span(line, is_mark);
	line = text_from(line, row->column);
	const size_t digits = text_span(line, is_digit);

	row->rest = text_trim(text_from(line, digits));
	return row->rest.len > 0 && is_blank(line.ptr[digits]) &&
	    text_to_unsigned(text_slice(line, 0, digits), 10, &row->count);
}

/* "Thread_ID", perhaps with ": NAME", perhaps with "   DispatchQueue_N: LABEL  (serial)". */
static bool
row_thread(const struct row *row, struct thread_info *info)
{
	struct text t = row->rest;

	if (!text_take(&t, TEXT("Thread_")))
		return false;
	info->id = text_slice(t, 0, text_span(t, is_in_id));
	t = text_from(t, info->id.len);
	const struct text own = text_before(t, TEXT(" DispatchQueue_"));
	const struct text queue = after_last(text_from(t, own.len), TEXT(": "));

	info->name = own;
	(void)text_take(&info->name, TEXT(":"));
	/* It goes by its queue, unless it has served several. */
	if (TEXT_IS(text_trim(info->name), "Main Thread"))
		info->name = TEXT("com.apple.main-thread");
	else if (text_trim(info->name).len == 0)
		info->name = queue.len > 0 ? text_before(queue, TEXT("  (")) : TEXT("thread");
	return true;
}

/*
 * "SYMBOL  (in MODULE) + 12  [0xADDRESS]", or with no symbol,
 * "???  (in MODULE)  load address 0xSTART + 0xOFFSET  [0xADDRESS]". "  FILE:LINE" may follow.
 */
static struct native_frame
row_frame(const struct row *row, bool with_line)
{
	const struct text in = TEXT("  (in "), t = row->rest;
	const struct text place = text_before(after_last(t, in), TEXT("  ["));
	const size_t close = text_find_last(place, TEXT(")"));
	struct native_frame f = { after_last(place, TEXT(" + 0x")), text_before(t, TEXT("  [0x")),
		TEXT(""), TEXT("") };

	if (close != NOT_FOUND) {
		f.symbol = text_slice(t, 0, text_find_last(t, in));
		f.module = text_slice(place, 0, close);
	}
	const struct text end = after_last(after_last(t, TEXT("  [0x")), TEXT("]  "));
	struct frame source = frame_named(TEXT(""));

	frame_parse_location(&source, end);
	if (with_line && source.line > 0 && source.path.len > 0)
		f.source = end;
	if (f.address.len == 0)
		f.address = after_last(text_before(t, TEXT(",0x")), TEXT("[0x"));
	f.address.len = text_span(f.address, is_hex);
	if (TEXT_IS(f.symbol, "???"))
		f.symbol = TEXT("");
	if (TEXT_IS(f.module, "<unknown binary>"))
		f.module = TEXT("");
	return f;
}

/* Whether a thread that is in this function is waiting for something to do. */
static bool
row_is_waiting(const struct native_frame *f)
{
	return TEXT_IS(f->module, "libsystem_kernel.dylib") &&
	    text_listed(WAITING_CALLS, f->symbol, text_equal);
}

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
