#include "cmd/perf2folded/head.h"

/* perf pads these fields to at least such widths, which tells them from other numbers. */
enum { COMMAND_WIDTH = 16, PERIOD_WIDTH = 10, ADDRESS_WIDTH = 17, CPU_DIGITS = 3 };

struct field {
	struct text text;
	size_t width;
};

static struct field
first_field(struct text t)
{
	const size_t blanks = text_span(t, is_blank),
		     width = blanks + text_span(text_from(t, blanks), is_not_blank);

	return (struct field){ text_slice(t, blanks, width), width };
}

/* The text must not end in a blank. */
static struct field
last_field(struct text t)
{
	const size_t start = t.len - text_span_back(t, is_not_blank);

	return (struct field){ text_from(t, start),
		t.len - start + text_span_back(text_slice(t, 0, start), is_blank) };
}

static bool
is_in_id(char c)
{
	return is_digit(c) || c == '/' || c == '-';
}

static bool
is_id(struct text t)
{
	return text_all(t, is_in_id) && is_digit(t.ptr[t.len - 1]);
}

static bool
is_cpu(struct text t)
{
	return t.len >= CPU_DIGITS + strlen("[]") && t.ptr[0] == '[' && text_ends(t, TEXT("]")) &&
	    is_id(text_slice(t, 1, t.len - 1));
}

/* The letters of -F +misc, such as K for the kernel. */
static bool
is_mode(char c)
{
	return c == 'K' || c == 'U' || c == 'H' || c == 'G' || c == 'g';
}

static bool
is_time(struct field f)
{
	const size_t whole = text_span(f.text, is_digit);

	return whole > 0 && f.text.len > whole + 1 && f.text.ptr[whole] == '.' &&
	    text_ends(f.text, TEXT(":")) &&
	    text_all(text_slice(f.text, whole + 1, f.text.len - 1), is_digit);
}

static bool
is_event(struct field f)
{
	return text_ends(f.text, TEXT(":"));
}

static bool
is_address(struct field f)
{
	return f.width >= ADDRESS_WIDTH && text_all(f.text, is_hex);
}

static bool
ends_front(struct field f)
{
	return is_event(f) || is_address(f);
}

/* Returns the offset of the blanks before the first field that passes a test, or the length. */
static size_t
find_field(struct text t, bool (*test)(struct field))
{
	size_t at = 0;

	for (struct field f = first_field(t); f.width > 0 && !test(f);
	     f = first_field(text_from(t, at)))
		at += f.width;
	return at;
}

/* A word with a colon is no event if the command goes on after it, as in "puma: cluster w". */
static size_t
find_end_of_front(struct text line)
{
	const size_t end = find_field(line, ends_front);
	const struct field f = first_field(text_from(line, end));
	const size_t after = end + f.width;
	const struct text rest = text_from(line, after);

	if (after < COMMAND_WIDTH && is_event(f) && rest.len > 1 && !is_blank(rest.ptr[1]))
		return after + find_field(rest, ends_front);
	return end;
}

/* Drops a final "2026-12-27 10:54:25.019779", which -F +tod writes. */
static struct text
without_time_of_day(struct text t)
{
	const struct field time = last_field(t),
			   date = last_field(text_slice(t, 0, t.len - time.width));

	if (date.text.len == strlen("YYYY-MM-DD") && is_id(date.text) &&
	    text_count(time.text, ':') == 2)
		t.len -= date.width + time.width;
	return t;
}

/* A command may hold anything, so what comes before the time is read from its end. */
static void
parse_front(struct head *h, struct text t, bool may_have_period)
{
	t.len -= text_span_back(t, is_blank);
	struct field f = last_field(t);

	if (may_have_period && f.width >= PERIOD_WIDTH && text_all(f.text, is_digit)) {
		h->period = f.text;
		t.len -= f.width;
	}
	t = without_time_of_day(t);
	f = last_field(t);
	if (f.text.len == 1 && is_mode(f.text.ptr[0])) {
		t.len -= f.width;
		f = last_field(t);
	}
	if (is_cpu(f.text)) {
		t.len -= f.width;
		f = last_field(t);
	}
	if (is_id(f.text)) {
		h->id = f.text;
		t.len -= f.width;
	}
	h->command = text_trim(t);
}

/* Registers, branches or an instruction may follow a frame. */
static struct text
to_end_of_module(struct text frame)
{
	const size_t start = MIN(text_find(frame, TEXT(" (/")), text_find(frame, TEXT(" ([")));

	if (start == NOT_FOUND || text_ends(frame, TEXT(")")))
		return frame;
	const size_t end = text_find(text_from(frame, start), TEXT(") "));

	return end != NOT_FOUND ? text_slice(frame, 0, start + end + 1) : frame;
}

/* A payload, or the address of some data, may come before the frame. */
static struct text
find_frame(struct text rest)
{
	struct text frame = text_all(first_field(rest).text, is_hex) && text_ends(rest, TEXT(")"))
	    ? rest
	    : TEXT("");

	while ((rest = text_from(rest, find_field(rest, is_address))).len > 0) {
		frame = rest;
		rest = text_from(rest, first_field(rest).width);
	}
	return to_end_of_module(frame);
}

struct head
head_parse(struct text line)
{
	struct head h = { TEXT(""), TEXT(""), TEXT(""), TEXT(""), TEXT(""), TEXT(""), false };
	size_t end = find_field(line, is_time);
	const bool timed = end < line.len;

	if (!timed)
		end = find_end_of_front(line);
	parse_front(&h, text_slice(line, 0, end), !timed);
	struct text rest = text_from(line, end);
	struct field f = first_field(rest);

	if (timed) {
		h.seconds = text_slice(f.text, 0, f.text.len - 1);
		f = first_field(rest = text_from(rest, f.width));
	}
	if (timed && text_all(f.text, is_digit) && !is_address(f)) {
		h.period = f.text;
		f = first_field(rest = text_from(rest, f.width));
	}
	h.side_band = text_starts(f.text, TEXT("PERF_RECORD_"));
	if (is_event(f)) {
		h.event = text_slice(f.text, 0, f.text.len - 1);
		rest = text_from(rest, f.width);
	}
	rest.len -= text_span_back(rest, is_blank);
	h.frame = find_frame(rest);
	return h;
}
