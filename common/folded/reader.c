#include "common/folded/reader.h"

#include <inttypes.h>

#include "common/base/compare.h"
#include "common/folded/detect.h"
#include "common/io/input.h"

enum { READ_BYTES = 1 << 16, SKIPS_NAMED = 5, FAST_DIGITS_MAX = 18 };

struct skip {
	uint64_t line;
	struct quote text;
};

struct reader {
	struct stream stream;
	struct byte_stream *source;
	struct reader_options *options;
	bool swap;

	struct buf data; /* A newline and padding follow its length. */
	size_t pos;
	bool ended;
	struct text previous; /* The last stack: in data, or in saved after a refill. */
	struct buf saved;

	uint64_t usable, skipped;
	bool always_two_numbers;
	const char *hint; /* What the lines before the first usable one look like, or "". */
	struct skip skips[SKIPS_NAMED];
};

/* Reads at least once, and on until the new bytes hold a line's end or the buffer is full. */
static void
refill(struct reader *r)
{
	struct buf *data = &r->data;

	if (r->previous.ptr != r->saved.at) {
		buf_set(&r->saved, r->previous);
		r->previous = buf_text(&r->saved);
	}
	data->len -= r->pos;
	memmove(data->at, data->at + r->pos, data->len);
	r->pos = 0;
	if (data->len > LINE_BYTES_MAX + 1)
		die_at((struct place){ r->source->name, r->stream.line.place.line + 1 },
		    LINE_TOO_LONG);
	if (data->len + READ_BYTES / 2 + SCAN_PADDING > data->cap) {
		data->cap = MIN(data->cap * 2, LINE_BYTES_MAX + READ_BYTES);
		data->at = mem_resize(data->at, data->cap, 1);
	}
	for (size_t room = data->cap - SCAN_PADDING - data->len; room > 0;) {
		char *fresh = data->at + data->len;
		const size_t n = bytes_read(r->source, fresh, MIN(room, READ_BYTES));

		data->len += n;
		room -= n;
		memset(fresh + n, '\n', SCAN_PADDING);
		r->ended = n == 0;
		if (r->ended || scan_line_end(fresh) < fresh + n)
			break;
	}
}

/* Gives the next line without its end, and how much of it matches the previous stack. */
static inline bool
next_text(struct reader *r, struct text *text, size_t *shared)
{
	for (;; refill(r)) {
		const struct text rest = { r->data.at + r->pos, r->data.len - r->pos };

		*shared = text_common(rest, r->previous);
		const char *end = scan_line_end(rest.ptr + *shared);
		const size_t len = (size_t)(end - rest.ptr);

		/* A CR is not known to stand alone until the byte after it has been read. */
		if (len + (*end == '\r') >= rest.len && !r->ended)
			continue;
		if (rest.len == 0)
			return false;
		r->stream.line.place.line++;
		if (*end == '\0')
			die_at(r->stream.line.place, "a NUL byte: this is not folded text%s",
			    detect_binary(rest));
		if (len > LINE_BYTES_MAX)
			die_at(r->stream.line.place, LINE_TOO_LONG);
		r->pos += MIN(rest.len, len + 1 + (end[0] == '\r' && end[1] == '\n'));
		*text = text_slice(rest, 0, len);
		return true;
	}
}

static bool
is_not_blank(char c)
{
	return !is_blank(c);
}

static struct text
last_field(struct text t)
{
	return text_from(t, t.len - text_span_back(t, is_not_blank));
}

static const char *
hint(struct reader *r, struct text line)
{
	if (r->usable > 0)
		return "";
	if (r->hint[0] == '\0' && !r->options->count_first)
		r->hint = detect_line(line);
	return r->hint;
}

/* Returns false for a field that is no number at all. */
static bool
parse_count(struct reader *r, struct text line, struct text field, struct count *count)
{
	const enum count_syntax syntax = count_parse(field, 0, count);

	if (syntax == COUNT_OK || syntax == COUNT_NO_NUMBER)
		return syntax == COUNT_OK;
	die_at(r->stream.line.place, "the count %s %s%s", QUOTE(field),
	    syntax == COUNT_NEGATIVE        ? "is negative"
		: syntax == COUNT_TOO_LARGE ? "is past the limit of " COUNT_LIMIT
					    : "is not a plain number, such as 1234 or 0.5",
	    hint(r, line));
}

/* Moves a count from the end of a trimmed text. */
static inline bool
take_last_count(struct reader *r, struct text *t, struct count *count)
{
	uint64_t whole = 0, place = 1;
	size_t start = t->len;

	for (; start > 0 && is_digit(t->ptr[start - 1]); place *= 10)
		whole += place * (uint64_t)(t->ptr[--start] - '0');
	if (start > 0 && t->ptr[start - 1] == ' ' && t->len - start <= FAST_DIGITS_MAX) {
		*count = count_of(whole);
	} else {
		const struct text field = last_field(*t);

		if (!parse_count(r, *t, field, count))
			return false;
		start = t->len - field.len;
	}
	t->len = start;
	t->len -= text_span_back(*t, is_blank);
	return true;
}

static bool
take_first_count(struct reader *r, struct text *t, struct count *count)
{
	const struct text field = text_slice(*t, 0, text_span(*t, is_not_blank));

	/* perf report puts rows of percentages between its stacks. */
	if (text_ends(field, TEXT("%")) || !parse_count(r, *t, field, count))
		return false;
	*t = line_trim(text_from(*t, field.len));
	return true;
}

/* Leaves the stack in the text. Returns false for a line with no count. */
static inline bool
take_counts(struct reader *r, struct text *t)
{
	struct count *count = r->stream.line.count;
	const bool two = r->options->columns == 2;
	bool found = true;

	if (r->options->count_first) {
		if (!take_first_count(r, t, &count[r->swap]))
			return false;
		found = !two || take_first_count(r, t, &count[!r->swap]);
	} else {
		if (!take_last_count(r, t, &count[two != r->swap]))
			return false;
		found = !two || take_last_count(r, t, &count[r->swap]);
	}
	if (!found)
		die_at(r->stream.line.place, "one count, where -d and --swap need two");
	return true;
}

/* Warnings wait for the end of the file, so that an error is the only message. */
static void
skip(struct reader *r, struct text line)
{
	const char *looks = hint(r, line);

	if (r->options->strict)
		die_at(r->stream.line.place, "no count in %s%s", QUOTE(line), looks);
	if (r->skipped < SKIPS_NAMED)
		r->skips[r->skipped] = (struct skip){ r->stream.line.place.line, diag_quote(line) };
	r->skipped++;
}

static void
report_two_counts(struct reader *r)
{
	const enum two_counts policy = r->options->two_counts;
	const char *name = r->source->name;

	if (policy == TWO_COUNTS_REFUSE && r->options->offers_diff)
		die("%s: every line ends in two numbers: give -d if they are two counts, or --no-diff if the first is part of a name",
		    name);
	if (policy == TWO_COUNTS_REFUSE)
		die("%s: every line ends in two numbers, as in a diff: give one profile, or --no-diff if the first is part of a name",
		    name);
	diag_warn("%s: every line ends in two numbers, and the first was read as part of a name%s",
	    name, r->options->offers_diff ? "; give -d if they are two counts" : "");
	r->options->two_counts = TWO_COUNTS_ACCEPT;
}

static void
judge_file(struct reader *r)
{
	const char *name = r->source->name;

	if (r->usable == 0 && r->skipped > 0)
		die_at((struct place){ name, r->skips[0].line },
		    "no line has a count, as in \"main;parse 12\"%s", r->hint);
	if (r->usable == 0 && r->options->strict)
		die("%s: no stacks: the input is empty", name);
	if (r->usable == 0)
		diag_warn("%s: no stacks: the input is empty; did an earlier step fail?", name);
	else if (r->always_two_numbers && r->options->two_counts != TWO_COUNTS_ACCEPT)
		report_two_counts(r);
	for (size_t i = 0; i < MIN(r->skipped, SKIPS_NAMED); i++)
		diag_warn("%s:%" PRIu64 ": skipped a line with no count: %s", name,
		    r->skips[i].line, r->skips[i].text.string);
	if (r->skipped > SKIPS_NAMED)
		diag_warn("%s: skipped %" PRIu64 " lines in all", name, r->skipped);
}

static inline void
accept_stack(struct reader *r, struct text stack, size_t shared)
{
	struct line *line = &r->stream.line;
	struct count unused;

	if (stack.len >= LINE_FRAMES_MAX && text_count(stack, ';') >= LINE_FRAMES_MAX)
		die_at(line->place, LINE_TOO_DEEP);
	if (r->always_two_numbers)
		r->always_two_numbers = count_parse(last_field(stack), 0, &unused) == COUNT_OK;
	line->stack = stack;
	line->shared = shared;
	line->order = r->usable > 0 ? text_compare_at(stack, r->previous, shared) : -1;
	if (r->options->sorted && line->order < 0 && r->usable > 0)
		die_at(line->place, "out of order; sort the file with foldsort first");
	r->previous = stack;
	r->usable++;
}

static bool
next(struct stream *self)
{
	struct reader *r = (struct reader *)self;
	struct text raw;
	size_t shared = 0;

	while (next_text(r, &raw, &shared)) {
		struct text t = line_trim(raw);

		if (t.len == 0 || line_is_comment(t))
			continue;
		if (!take_counts(r, &t)) {
			skip(r, t);
			continue;
		}
		if (t.len == 0)
			t = TEXT(NO_STACK);
		if (r->options->count_first && line_is_comment(t))
			die_at(self->line.place, "the stack %s would be read back as a comment",
			    QUOTE(t));
		accept_stack(
		    r, t, t.ptr == raw.ptr ? MIN(shared, t.len) : text_common(t, r->previous));
		return true;
	}
	judge_file(r);
	return false;
}

static void
close_reader(struct stream *self)
{
	struct reader *r = (struct reader *)self;

	bytes_close(r->source);
	free(r->data.at);
	free(r->saved.at);
	free(r);
}

struct stream *
reader_open(const char *path, struct reader_options *options)
{
	struct reader *r = mem_zeroed(1, sizeof(*r));

	r->source = input_open(path);
	r->stream = (struct stream){ next, close_reader, { .place = { r->source->name, 0 } } };
	r->options = options;
	r->swap = options->swap;
	r->previous = TEXT("");
	r->always_two_numbers = options->columns == 1 && !options->count_first;
	r->hint = "";
	VEC_RESERVE(r->data, 2 * (size_t)READ_BYTES);
	r->data.len = bytes_fill(r->source, r->data.at, DETECT_BYTES);
	memset(r->data.at + r->data.len, '\n', SCAN_PADDING);

	const char *json = detect_json(buf_text(&r->data));
	if (json != NULL)
		die_at((struct place){ r->source->name, 1 }, "this is JSON, not folded text; %s",
		    json);
	return &r->stream;
}

void
reader_each(char *const *paths, size_t n, struct reader_options *options,
    void (*visit)(void *context, const struct line *line), void *context)
{
	for (size_t i = 0; i < n; i++) {
		struct stream *in = reader_open(paths[i], options);

		while (next(in))
			visit(context, &in->line);
		close_reader(in);
	}
}
