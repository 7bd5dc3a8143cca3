#include "cmd/perf2folded/records.h"

#include <inttypes.h>

#include "cmd/perf2folded/chain.h"
#include "cmd/perf2folded/head.h"
#include "common/convert/native.h"

/* For each record with no time: in a long text, such as perf report's, some lines pass for one. */
enum { STRAY_LINES_MAX = 10 };

struct records {
	struct converter *converter;
	struct settings *settings;
	struct line_reader lines;
	struct chain chain;

	/* The record that is open. */
	bool open;
	uint64_t head_line;
	struct buf head_text;
	struct head head;
	bool chain_is_head; /* Its one frame is from the head, and gives way to a call chain. */
	bool double_spaced; /* A blank line came straight after its head. */

	struct intern threads; /* A command, an id and a unit. */
	VEC(struct timeline *) timelines;
	struct buf key;
	uint64_t records;
	bool any_timed, any_module, after_blank;
	uint64_t skipped, first_skipped;
};

static void
skip(struct records *r, uint64_t line)
{
	if (r->skipped++ == 0)
		r->first_skipped = line;
}

static struct count
number(const struct records *r, struct text t, int shift)
{
	struct count c;

	if (count_parse(t, shift, &c) != COUNT_OK)
		die_at((struct place){ r->lines.place.file, r->head_line },
		    "the number %s is out of range", QUOTE(t));
	return c;
}

static struct timeline *
find_thread(struct records *r, bool by_period)
{
	const struct head *h = &r->head;

	buf_set(&r->key, h->command);
	buf_add_byte(&r->key, (char)by_period);
	buf_add(&r->key, h->id);
	const uint32_t thread = intern_add(&r->threads, buf_text(&r->key));

	if (thread == r->timelines.len) {
		const struct text event = events_base(h->event);
		const bool clock = text_listed("cpu-clock|task-clock", event, text_equal);
		const struct thread_info info = { .name = h->command,
			.id = h->id,
			.unit = !by_period ? "samples"
			    : clock        ? "ns"
					   : "count",
			.kind = clock ? TEXT("cpu") : event,
			.anonymous = h->command.len == 0 && h->id.len == 0,
			.interval = clock && !by_period && h->period.len > 0
			    ? number(r, h->period, 0).whole
			    : 0,
			.in_order = true };

		VEC_PUSH(r->timelines, converter_thread(r->converter, &info));
	}
	return r->timelines.at[thread];
}

static int64_t
time_of(const struct records *r)
{
	int64_t time = 0;

	if (!converter_time(r->converter, number(r, r->head.seconds, 9).whole, &time))
		die_at((struct place){ r->lines.place.file, r->head_line },
		    "the time is out of range");
	return time;
}

static bool
is_idle(struct records *r)
{
	const struct head *h = &r->head;

	return h->id.len > 0 && native_is_idle_task(h->command, h->id) &&
	    !chain_in_interrupt(&r->chain);
}

static void
add_record(struct records *r)
{
	const struct head *h = &r->head;
	const bool by_period = h->period.len > 0 && !r->settings->count_records;
	struct timeline *t = find_thread(r, by_period);
	struct sample s = { NONE, is_idle(r) ? SAMPLE_IDLE : 0, 0,
		by_period ? number(r, h->period, 0) : count_of(1) };

	if (t == NULL)
		return;
	if (h->seconds.len > 0 && r->converter->wants_times)
		s.time = time_of(r);
	else
		s.flags |= SAMPLE_UNTIMED;
	if (converter_needs_stack(r->converter, &s))
		s.node = chain_node(&r->chain);
	timeline_add(t, &s);
}

/* Any line could be a head with few fields. With no frame either, it takes more to be believed. */
static void
end_record(struct records *r)
{
	const struct head *h = &r->head;

	if (!r->open)
		return;
	r->open = false;
	if (r->chain.links.len == 0 && h->seconds.len == 0 &&
	    (h->id.len == 0 || (h->event.len == 0 && r->records == 0))) {
		skip(r, r->head_line);
		return;
	}
	r->records++;
	if (events_accept(&r->settings->events, h->event))
		add_record(r);
}

static void
start_record(struct records *r, struct text line)
{
	end_record(r);
	buf_set(&r->head_text, line);
	r->head = head_parse(buf_text(&r->head_text));
	r->head_line = r->lines.place.line;
	r->open = true;
	r->double_spaced = false;
	r->any_timed |= r->head.seconds.len > 0;
	chain_clear(&r->chain);
	r->chain_is_head = r->head.frame.len > 0 && chain_add(&r->chain, r->head.frame);
}

/* With -F ip,sym a record has no head, only the blank line before it. */
static bool
add_frame(struct records *r, struct text line)
{
	if (!r->open && r->after_blank)
		start_record(r, TEXT(""));
	if (!r->open)
		return false;
	if (r->chain_is_head)
		chain_clear(&r->chain);
	r->chain_is_head = false;
	return chain_add(&r->chain, line);
}

/* -F +srcline indents it by two spaces. */
static bool
is_source_line(struct text line)
{
	return text_starts(line, TEXT("  ")) && text_span(line, is_blank) == 2;
}

static bool
starts_with_address(struct text line)
{
	line = text_trim(line);
	return text_span(line, is_hex) > 0 &&
	    text_starts(text_from(line, text_span(line, is_hex)), TEXT(" "));
}

/* For a line that does not start with a tab. Frames may have lost theirs, as in a paste. */
static bool
read_other(struct records *r, struct text line)
{
	const struct head h = head_parse(line);
	const bool sure =
	    h.seconds.len > 0 || (h.command.len > 0 && h.id.len > 0 && h.event.len > 0);

	if (h.side_band || (r->after_blank && !r->any_timed))
		end_record(r);
	if (h.side_band)
		return false;
	if (!sure && r->open && r->chain.links.len > 0 && h.frame.len == 0 &&
	    is_source_line(line) && !starts_with_address(line)) {
		chain_add_source(&r->chain, line);
		return true;
	}
	if (!sure && r->open && !r->chain_is_head && add_frame(r, line))
		return true;
	if (r->any_timed && h.seconds.len == 0)
		return false;
	start_record(r, line);
	return true;
}

/* A blank line ends a record, but it takes two where every line is followed by one. */
static void
read_blank(struct records *r)
{
	r->double_spaced |= r->chain.links.len == 0;
	if (r->after_blank || !r->double_spaced)
		end_record(r);
}

static void
read_line(struct records *r, struct text line)
{
	const bool blank = text_span(line, is_blank) == line.len;

	if (r->lines.has_controls && memchr(line.ptr, '\0', line.len) != NULL)
		die_at(r->lines.place, "a NUL byte: this is not the text of perf script");
	if (blank)
		read_blank(r);
	else if (!line_is_comment(line) &&
	    !(line.ptr[0] == '\t' ? add_frame(r, line) : read_other(r, line)))
		skip(r, r->lines.place.line);
	r->after_blank = blank;
}

/* An editor may drop the last newline, but the line then still ends as whole ones do. */
static void
check_last_line(const struct records *r, struct text line)
{
	const struct buf *data = &r->lines.data;

	if (r->lines.pos < data->len || !is_in_line(VEC_LAST(*data)) || line_is_comment(line))
		return;
	const struct text t = text_trim(line);
	const bool ends_in_module = text_ends(t, TEXT(")")) &&
	    text_listed(" (/| ([| (inlined)| (unknown)| (bpf_", t, text_has);

	if (r->any_module && !ends_in_module && !is_source_line(line) &&
	    (t.len > 0 || (r->open && line.ptr[0] == '\t')))
		die_at(r->lines.place, "the text is cut off in the middle of a line");
}

static void
take_expected_frames(struct records *r)
{
	const size_t before = r->chain.links.len;

	if (!r->open || r->chain_is_head || r->after_blank || before == 0)
		return;
	r->lines.pos += chain_add_expected(&r->chain, line_reader_rest(&r->lines));
	r->lines.place.line += r->chain.links.len - before;
}

void
records_read(struct converter *c, struct byte_stream *input, struct settings *settings)
{
	struct records r = { .converter = c,
		.settings = settings,
		.lines = { .stream = input, .place.file = c->file },
		.chain.stacks = c->stacks };
	struct text line;

	while (converter_take_line(&r.lines, &line)) {
		if (r.lines.ended)
			check_last_line(&r, line);
		read_line(&r, line);
		r.any_module |= line.len > 0 && line.ptr[line.len - 1] == ')' && r.open;
		take_expected_frames(&r);
		if (r.chain.links.len > LINE_FRAMES_MAX)
			die_at(r.lines.place, LINE_TOO_DEEP);
	}
	end_record(&r);
	if ((r.records == 0 || !r.any_timed) && r.skipped > r.records * STRAY_LINES_MAX)
		die_at((struct place){ c->file, r.first_skipped },
		    "not the text of perf script: few of its lines are records, or none");
	events_end_file(&settings->events, c->file);
	if (r.skipped > 0)
		diag_warn("%s:%" PRIu64 ": skipped a line that belongs to no record; %" PRIu64
			  " in all",
		    c->file, r.first_skipped, r.skipped);
	converter_warn_truncated(c, r.chain.truncated, r.records, "--call-graph dwarf,65528");
	line_reader_close(&r.lines);
	chain_free(&r.chain);
	intern_free(&r.threads);
	free(r.head_text.at);
	free(r.timelines.at);
	free(r.key.at);
}
