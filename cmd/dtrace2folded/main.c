/* dtrace2folded: converts the aggregates that DTrace prints. */
#include <inttypes.h>

#include "common/convert/aggregate.h"
#include "common/input/looks.h"

/* Frames are indented by so much, and keys by less. Keys on one line are parted by blanks. */
enum { FRAME_INDENT = 14 };
#define KEY_SEPARATOR "  "
#define ADVICE "aggregate, as in @[stack()] = count()"

static const struct tool_option own_options[] = {
	NATIVE_ADDRESSES_OPTION,
	{ 0 },
};

static const struct tool tool = {
	.name = "dtrace2folded",
	.summary = "Fold the stacks of DTrace's printed aggregates.",
	.example = "dtrace2folded -H -u samples stacks.txt | foldmd",
	.options = own_options,
	AGGREGATE_OPTIONS,
};

/*
 * A line that ends in a number and follows no frame is in doubt. It may be keys such as a pid, a
 * record whose stack is empty, or a row of another aggregation. Its neighbours tell, or else the
 * shape of the other records does.
 */
struct reading {
	struct aggregate aggregate;
	struct buf doubtful; /* The line before, if it is in doubt. */
	bool after_unindented, after_lone_count;
	bool any_stack, any_probe;
	bool number_leads, keys_beside_count; /* In some record. */
	uint64_t skipped, first_skipped;
};

/* A line of keys, a count, or both. */
struct row {
	struct text keys, count;
};

/* "MODULE`SYMBOL+0xOFFSET", "MODULE`0xADDRESS" or "0xADDRESS". */
static struct native_frame
parse_frame(struct text line)
{
	const size_t tick = text_find(line, TEXT("`"));
	const struct text module = text_slice(line, 0, tick != NOT_FOUND ? tick : 0),
			  symbol = tick != NOT_FOUND ? text_from(line, tick + 1) : line;
	struct text address = symbol;

	if (text_take(&address, TEXT("0x")) && text_all(address, is_hex))
		return (struct native_frame){ address, TEXT(""), module, TEXT("") };
	return (struct native_frame){ TEXT(""), native_without_offset(symbol), module, TEXT("") };
}

static bool
is_in_count(char c)
{
	return is_digit(c) || c == '-';
}

static struct row
split_row(struct text t)
{
	const size_t start = t.len - text_span_back(t, is_in_count);

	if (start == t.len || !is_digit(t.ptr[t.len - 1]) ||
	    (start > 0 && !is_blank(t.ptr[start - 1])))
		return (struct row){ t, TEXT("") };
	return (struct row){ text_trim(text_slice(t, 0, start)), text_from(t, start) };
}

/* A helper's frames, as from jstack(), are any text, so only their indentation tells them. */
static bool
is_frame(struct text t, size_t indent, struct row row)
{
	/* A key from func() or mod() looks like one, but has a count beside it. */
	if (indent < FRAME_INDENT && row.count.len > 0)
		return false;
	return memchr(t.ptr, '`', t.len) != NULL || text_starts(t, TEXT("0x")) ||
	    (indent >= FRAME_INDENT && !is_in_count(t.ptr[0]));
}

/* A row such as "0 64091 :tick-60s", which says that a probe has fired. */
static bool
is_probe(struct text t)
{
	for (int column = 0; column < 2; column++) {
		if (text_span(t, is_digit) == 0)
			return false;
		t = text_trim(text_from(t, text_span(t, is_digit)));
	}
	return text_has(t, TEXT(":"));
}

static bool
has_keys(const struct aggregate *a)
{
	return a->name.len > 0 || a->id.len > 0;
}

static void
end_record(void *context, struct text line)
{
	struct reading *r = context;
	const struct row row = split_row(line);

	aggregate_add_keys(&r->aggregate, row.keys, TEXT(KEY_SEPARATOR));
	aggregate_end_record(&r->aggregate, row.count);
}

static void
add_leading_keys(struct reading *r, struct text line)
{
	aggregate_add_keys(&r->aggregate, line, TEXT(KEY_SEPARATOR));
	r->number_leads = true;
}

static void
settle_doubtful(struct reading *r, bool record_goes_on)
{
	struct aggregate *a = &r->aggregate;
	const struct text line = buf_text(&r->doubtful);

	if (record_goes_on) {
		add_leading_keys(r, line);
	} else if (split_row(line).keys.len == 0 && has_keys(a)) {
		end_record(r, line);
	} else {
		aggregate_drop_record(a);
		aggregate_hold(a, line);
	}
	r->doubtful.len = 0;
}

static void
settle_held(void *context, struct text line)
{
	struct reading *r = context;

	if (split_row(line).keys.len > 0 ? r->keys_beside_count : !r->number_leads)
		end_record(r, line);
	else if (r->skipped++ == 0)
		r->first_skipped = r->aggregate.place.line;
}

static void
read_line(void *context, struct text line)
{
	struct reading *r = context;
	struct aggregate *a = &r->aggregate;
	const size_t indent = text_span(line, is_blank);
	const struct text t = line_trim(text_from(line, indent));
	const struct row row = split_row(t);
	const bool frame = t.len > 0 && is_frame(t, indent, row),
		   after_lone_count = r->after_lone_count;

	if (indent == 0 && (text_starts(t, TEXT("dtrace: ")) || looks_typed(t))) {
		if (text_starts(t, TEXT("dtrace: ")) &&
		    text_listed(" drop| error| overflow", t, text_has))
			aggregate_skip_message(a, t);
		return;
	}
	if (r->doubtful.len > 0) {
		a->place.line--;
		settle_doubtful(r, frame || (text_all(t, is_digit) && !has_keys(a)));
		a->place.line++;
	}
	/* A key is indented, or else its stack follows at once. Any other text is a banner. */
	if (t.len == 0 && r->after_unindented && a->frames.len == 0)
		aggregate_drop_record(a);
	r->after_unindented = indent == 0 && t.len > 0;
	r->after_lone_count = (a->frames.len > 0 || has_keys(a)) && text_all(t, is_digit);
	if (t.len == 0)
		return;
	if (text_ends(t, TEXT("- count")) && text_has(t, TEXT("- Distribution -")))
		die_at(a->place, "this is a histogram; aggregate with count() or sum()");
	if (frame) {
		(void)aggregate_add_frame(a, t);
		r->any_stack = true;
	} else if (row.count.len > 0 && a->frames.len > 0) {
		r->keys_beside_count |= row.keys.len > 0;
		end_record(r, t);
	} else if (row.count.len > 0 && after_lone_count) {
		add_leading_keys(r, t);
	} else if (row.count.len > 0) {
		buf_set(&r->doubtful, t);
	} else if (is_probe(t)) {
		if (a->frames.len > 0)
			die_at(a->place, "the stack before this line has no count; " ADVICE);
		aggregate_drop_record(a);
		r->any_probe = true;
	} else {
		if (a->frames.len == 0)
			aggregate_drop_record(a);
		aggregate_add_keys(a, t, TEXT(KEY_SEPARATOR));
	}
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct reading r = { .aggregate = { c, parse_frame, UNIT_NONE, .kind = TEXT("") } };
	struct aggregate *a = &r.aggregate;

	(void)settings;
	aggregate_read(a, input, read_line, &r);
	if (r.doubtful.len > 0)
		settle_doubtful(&r, false);
	if (a->frames.len > 0)
		die_at(a->place, "the last stack has no count: the text is cut off");
	if (!r.any_stack && (!r.any_probe || a->held.len > 0))
		die("%s: it has none of DTrace's stacks; " ADVICE, c->file);
	aggregate_drop_record(a);
	aggregate_replay(a, settle_held, &r);
	if (r.skipped > 0)
		diag_warn("%s:%" PRIu64 ": skipped a count that belongs to no stack; %" PRIu64
			  " in all",
		    c->file, r.first_skipped, r.skipped);
	aggregate_free(a);
	free(r.doubtful.at);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { .tool = &tool, .read = read_file };

	return converter_main(&type, NULL, argc, argv);
}
