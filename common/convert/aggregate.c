#include "common/convert/aggregate.h"

#include <inttypes.h>

/* Offsets make many lines of one function, so past this size the lines are forgotten. */
enum { LINES_BYTES_MAX = 4 << 20 };

void
aggregate_read(
    struct aggregate *a, struct byte_stream *input, aggregate_reader *visit, void *context)
{
	struct line_reader lines = { .stream = input, .place.file = a->converter->file };
	struct text line;

	a->place = lines.place;
	if (bytes_peek(input, 1).len == 0)
		die("%s: the input is empty", lines.place.file);
	while (converter_take_line(&lines, &line)) {
		a->place.line = lines.place.line;
		if (lines.has_controls && memchr(line.ptr, '\0', line.len) != NULL)
			die_at(a->place, "a NUL byte: this is not text");
		visit(context, line);
	}
	line_reader_close(&lines);
}

void
aggregate_hold(struct aggregate *a, struct text line)
{
	VEC_PUSH(a->held, (struct held_line){ text_copy(line), a->place.line });
}

void
aggregate_forget_held(struct aggregate *a)
{
	while (a->held.len > 0)
		free(a->held.at[--a->held.len].text);
}

void
aggregate_skip_message(struct aggregate *a, struct text line)
{
	if (!a->told_of_message)
		diag_warn("%s:%" PRIu64 ": skipped the message %s, and any others", a->place.file,
		    a->place.line, QUOTE(line));
	a->told_of_message = true;
}

void
aggregate_replay(struct aggregate *a, aggregate_reader *visit, void *context)
{
	for (size_t i = 0; i < a->held.len; i++) {
		a->place.line = a->held.at[i].number;
		visit(context, text_of(a->held.at[i].text));
	}
}

uint32_t
aggregate_add_frame(struct aggregate *a, struct text line)
{
	const uint32_t id = intern_add(&a->lines, line);

	if (id == a->label_of_line.len) {
		const struct native_frame f = a->parse_frame(line);

		VEC_PUSH(a->label_of_line, native_label(a->converter->stacks, &f));
	}
	if (a->frames.len >= LINE_FRAMES_MAX)
		die_at(a->place, LINE_TOO_DEEP);
	VEC_PUSH(a->frames, a->label_of_line.at[id]);
	return id;
}

void
aggregate_add_keys(struct aggregate *a, struct text keys, struct text separator)
{
	while (keys.len > 0) {
		const size_t end = MIN(text_find(keys, separator), keys.len);
		const struct text key = text_trim(text_slice(keys, 0, end));
		struct buf *part = text_all(key, is_digit) ? &a->id : &a->name;

		if (key.len > 0 && part->len > 0)
			buf_add(part, part == &a->id ? TEXT("/") : TEXT(", "));
		buf_add(part, key);
		keys = text_from(keys, MIN(end + separator.len, keys.len));
	}
}

static bool
is_idle(const struct aggregate *a)
{
	bool idle = native_is_idle_task(buf_text(&a->name), buf_text(&a->id));

	for (size_t i = 0; i < a->frames.len && idle; i++)
		idle = !native_is_interrupt(
		    intern_text(&a->converter->stacks->labels, a->frames.at[i]));
	return idle;
}

void
aggregate_end_record(struct aggregate *a, struct text count)
{
	const enum unit unit = a->converter->unit != UNIT_NONE ? a->converter->unit : a->unit;
	const struct thread_info info = { .name = buf_text(a->name.len > 0 ? &a->name : &a->id),
		.id = buf_text(&a->id),
		.unit = unit != UNIT_NONE ? unit_names[unit] : "",
		.kind = a->kind,
		.anonymous = a->name.len == 0 && a->id.len == 0,
		.interval = a->interval,
		.states_summary = true };
	struct timeline *t = converter_find_thread(a->converter, &info);
	struct sample s = { NONE, SAMPLE_UNTIMED | (is_idle(a) ? SAMPLE_IDLE : 0), 0, { 0 } };
	const enum count_syntax syntax = count_parse(count, 0, &s.weight);

	if (syntax != COUNT_OK)
		die_at(a->place, "the count %s %s", QUOTE(count),
		    syntax == COUNT_NEGATIVE        ? "is negative"
			: syntax == COUNT_TOO_LARGE ? "is past the limit of " COUNT_LIMIT
						    : "is not a plain number");
	if (t != NULL) {
		for (size_t i = a->frames.len; i-- > 0;)
			s.node = stacks_child(a->converter->stacks, s.node, a->frames.at[i]);
		timeline_add(t, &s);
		t->info.summary.samples += unit == UNIT_SAMPLES ? s.weight.whole : 0;
	}
	aggregate_drop_record(a);
}

void
aggregate_drop_record(struct aggregate *a)
{
	a->frames.len = a->name.len = a->id.len = 0;
	if (intern_memory(&a->lines) > LINES_BYTES_MAX) {
		intern_free(&a->lines);
		a->label_of_line.len = 0;
	}
}

void
aggregate_free(struct aggregate *a)
{
	aggregate_forget_held(a);
	free(a->held.at);
	free(a->frames.at);
	free(a->name.at);
	free(a->id.at);
	intern_free(&a->lines);
	free(a->label_of_line.at);
}
