#include "common/folded/reader.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/folded/colours.h"
#include "common/folded/header_reader.h"
#include "common/io/line_reader.h"

enum { SKIPS_NAMED = 5, FAST_DIGITS_MAX = 18 };

struct skip {
	uint64_t line;
	struct quote text;
};

struct reader {
	struct stream stream;
	struct line_reader lines;
	struct reader_options *options;
	bool swap, count_first, converted, has_header;

	struct text previous; /* The last stack: among the lines, or in saved after a refill. */
	struct buf saved;

	uint64_t usable, skipped;
	bool always_two_numbers, any_two_frames;
	const char *hint; /* What the lines before the first usable one look like, or "". */
	struct skip skips[SKIPS_NAMED];
};

static struct text
last_field(struct text t)
{
	return text_from(t, t.len - text_span_back(t, is_not_blank));
}

static bool
has_nuls_only_in_names(struct text line)
{
	struct count unused;

	line = text_trim(line);
	return line.ptr[0] != '\0' && !text_has(line, TEXT("\0\0")) &&
	    !text_has(line, TEXT("\0 ")) && count_parse(last_field(line), 0, &unused) == COUNT_OK;
}

/*
 * Takes out the colour codes that grep leaves, and makes a space of a NUL inside a name, as PHP's
 * anonymous classes have. Returns the new length. Exits at any other NUL.
 */
static size_t
repair_line(char *line, size_t len, struct place place)
{
	len = colours_strip(line, len);
	if (memchr(line, '\0', len) == NULL)
		return len;
	if (!has_nuls_only_in_names((struct text){ line, len }))
		die_at(place, "a NUL byte: this is not folded text; %s",
		    len >= 4 && line[0] != line[1] &&
			    ((line[0] | line[2]) == 0 || (line[1] | line[3]) == 0)
			? "if it is UTF-16, save it with a byte order mark or as UTF-8"
			: "it looks binary");
	for (size_t i = 0; i < len; i++)
		if (line[i] == '\0')
			line[i] = ' ';
	return len;
}

/* Gives the next line without its end, and how much of it matches the previous stack. */
static inline bool
next_text(struct reader *r, struct text *text, size_t *shared)
{
	struct line_reader *lines = &r->lines;

	while (!line_reader_take(
	    lines, *shared = text_common(line_reader_rest(lines), r->previous), text)) {
		if (r->previous.ptr != r->saved.at) {
			buf_set(&r->saved, r->previous);
			r->previous = buf_text(&r->saved);
		}
		if (!line_reader_refill(lines))
			return false;
	}
	r->stream.line.place.line = lines->place.line;
	if (lines->has_controls) {
		text->len = repair_line(
		    lines->data.at + (text->ptr - lines->data.at), text->len, lines->place);
		*shared = text_common(*text, r->previous);
	}
	return true;
}

static const char *
hint(struct reader *r, struct text line)
{
	if (r->usable > 0)
		return "";
	if (!r->count_first &&
	    text_all(text_slice(line, 0, text_span(line, is_not_blank)), is_digit))
		r->hint = "; it looks like the count comes first: use foldsort --count-first";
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

	if (r->count_first) {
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
	const char *name = r->lines.place.file;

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
	const char *name = r->lines.place.file;

	if (r->usable == 0 && r->skipped > 0)
		die_at((struct place){ name, r->skips[0].line },
		    "no line has a count, as in \"main;parse 12\"%s", r->hint);
	if (r->skipped > r->usable && !r->any_two_frames)
		die_at((struct place){ name, r->skips[0].line },
		    "not folded text: most lines have no count, and no stack has two frames, as \"main;parse 12\" has");
	if (r->usable == 0 && r->options->strict)
		die("%s: no stacks: the input is empty", name);
	/* A converter has said why it wrote nothing. */
	if (r->usable == 0 && !r->converted)
		diag_warn("%s: no stacks: the input is empty; did an earlier step fail?", name);
	else if (r->usable > 0 && r->always_two_numbers &&
	    r->options->two_counts != TWO_COUNTS_ACCEPT)
		report_two_counts(r);
	for (size_t i = 0; i < MIN(r->skipped, SKIPS_NAMED); i++)
		diag_warn("%s:%" PRIu64 ": skipped a line with no count: %s", name,
		    r->skips[i].line, r->skips[i].text.string);
	if (r->skipped > SKIPS_NAMED)
		diag_warn("%s: skipped %" PRIu64 " lines in all", name, r->skipped);
}

static void
take_unit(struct reader *r, enum unit unit)
{
	struct reader_options *o = r->options;

	if (o->header.unit == UNIT_NONE && unit != UNIT_NONE) {
		o->header.unit = unit;
		(void)snprintf(o->unit_origin, sizeof(o->unit_origin), "%s", r->lines.place.file);
	}
	if (unit != UNIT_NONE && unit != o->header.unit)
		die("%s: its unit is %s, but that of %s is %s", r->lines.place.file,
		    unit_names[unit], o->unit_origin[0] != '\0' ? o->unit_origin : "-u",
		    unit_names[o->header.unit]);
}

static void
take_columns(struct reader *r, size_t columns)
{
	struct reader_options *o = r->options;

	if (columns == 0 || columns == o->columns)
		return;
	if (columns == 1)
		die("%s: this is one profile, where the other inputs, -d or --swap need two counts",
		    r->lines.place.file);
	if (!o->offers_diff || o->has_lines || o->no_diff)
		die_at(r->lines.place,
		    "the header says that this is a diff, where one profile is needed");
	o->columns = 2;
	r->always_two_numbers = false;
}

/* A file with no header adds an empty one, since the sums are then not known. */
static void
take_header(struct reader *r, const struct header *h)
{
	struct reader_options *o = r->options;

	take_unit(r, h->unit);
	header_add(&o->header, h, o->columns, r->swap, r->lines.place.file);
	header_add_side(&o->run, &h->sides[0]);
	r->has_header = true;
}

static void
read_comment(struct reader *r, struct text comment)
{
	struct header h = { .unit = UNIT_NONE };
	size_t columns = r->converted;

	if (r->options->on_hot_line != NULL && text_starts(comment, TEXT(HOT_LINE_START)))
		r->options->on_hot_line(
		    r->options->hot_line_context, text_from(comment, strlen(HOT_LINE_START)));
	if (!header_parse(comment, r->lines.place, &h, &columns))
		return;
	take_columns(r, columns);
	take_header(r, &h);
	r->options->had_header |= !r->converted;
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
	if (!r->any_two_frames)
		r->any_two_frames = memchr(stack.ptr, ';', stack.len) != NULL;
	line->stack = stack;
	line->shared = shared;
	line->order = r->usable > 0 ? text_compare_at(stack, r->previous, shared) : -1;
	if (r->options->sorted && line->order < 0 && r->usable > 0)
		die_at(line->place, "out of order; sort the file with foldsort first");
	if (!r->has_header)
		take_header(r, &(const struct header){ .unit = UNIT_NONE });
	r->options->has_lines = true;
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

		if (t.len == 0 || line_is_comment(t)) {
			read_comment(r, t);
			continue;
		}
		if (!take_counts(r, &t)) {
			skip(r, t);
			continue;
		}
		if (t.len == 0)
			t = TEXT(NO_STACK);
		if (r->count_first && line_is_comment(t))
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

	line_reader_close(&r->lines);
	free(r->saved.at);
	free(r);
}

struct stream *
reader_open(struct byte_stream *text, struct reader_options *options, bool converted)
{
	struct reader *r = mem_zeroed(1, sizeof(*r));

	r->lines.stream = text;
	r->converted = converted;
	r->lines.place.file = r->lines.stream->name;
	r->stream = (struct stream){ next, close_reader, { .place = r->lines.place } };
	r->options = options;
	r->swap = options->swap;
	r->count_first = options->count_first && !r->converted;
	r->previous = TEXT("");
	r->always_two_numbers = options->columns == 1 && !r->count_first;
	r->hint = "";
	return &r->stream;
}
