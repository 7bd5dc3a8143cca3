#include "cmd/trace2folded/trace.h"

#include "common/base/array.h"
#include "common/codec/json_reader.h"

/* Added to every time. It is a whole number of microseconds, and 63 years. */
#define CLOCK_SHIFT INT64_C(2000000000000000000)

struct event {
	char phase;
	struct buf name, pid, tid, detail, given_name;
	int64_t time, duration;
	bool has_time, has_count, is_critical_path, has_samples;
};

struct reading {
	struct trace *trace;
	struct json json;
	struct event event;
	struct intern names; /* Each distinct one is spelled once. */
	struct ids label_of_name;
	uint32_t thread; /* That of the event before. */
};

/* Events put anything under these keys, so a value of another type is no error. */
static void
read_arguments(struct json *j, struct event *e)
{
	enum { DETAIL, PATH, FILE_NAME, NAME, COUNT, DATA };
	static const struct text keys[] = { JSON_NAME("detail"), JSON_NAME("path"),
		JSON_NAME("fileName"), JSON_NAME("name"), JSON_NAME("count"), JSON_NAME("data") };
	static const struct text data_keys[] = { JSON_NAME("cpuProfile") };

	JSON_EACH_MEMBER (key, j, keys) {
		e->has_count |= key == COUNT;
		if (key == DETAIL || (key <= FILE_NAME && e->detail.len == 0))
			json_scalar_or_skip(j, &e->detail);
		else if (key == NAME)
			json_scalar_or_skip(j, &e->given_name);
		else if (key != DATA || !json_take(j, JSON_OBJECT))
			json_skip(j);
		else
			for (; json_member(j, data_keys, LENGTH(data_keys)) != JSON_DONE;
			     json_skip(j))
				e->has_samples = true;
	}
}

static void
read_event(struct json *j, struct event *e)
{
	enum { PID, TID, PHASE, TIME, DURATION, NAME, ARGS, CATEGORY };
	static const struct text keys[] = { JSON_NAME("pid"), JSON_NAME("tid"), JSON_NAME("ph"),
		JSON_NAME("ts"), JSON_NAME("dur"), JSON_NAME("name"), JSON_NAME("args"),
		JSON_NAME("cat") };

	e->name.len = e->pid.len = e->tid.len = e->detail.len = e->given_name.len = 0;
	e->phase = '\0';
	e->duration = 0;
	e->has_time = e->has_count = e->is_critical_path = false;
	JSON_EACH_MEMBER (key, j, keys) {
		if (key == PID || key == TID || key == NAME) {
			json_scalar_or_skip(j,
			    key == PID       ? &e->pid
				: key == TID ? &e->tid
					     : &e->name);
		} else if (key == PHASE) {
			if (json_string(j).len == 1)
				e->phase = json_taken(j).ptr[0];
		} else if (key == TIME) {
			e->time = json_scaled(j, 3);
			e->has_time = true;
		} else if (key == DURATION) {
			e->duration = json_scaled(j, 3);
		} else if (key == ARGS && json_is_or_skip(j, JSON_OBJECT)) {
			read_arguments(j, e);
		} else if (key == CATEGORY && json_is_or_skip(j, JSON_STRING)) {
			e->is_critical_path = TEXT_IS(json_string(j), "critical path component");
		}
	}
}

static uint32_t
find_thread(struct trace *t, uint32_t pid, uint32_t tid)
{
	const uint32_t thread = pairs_add(&t->ids, pid, tid);

	VEC_EXTEND(t->threads, (size_t)thread + 1);
	return thread;
}

static struct thread *
thread_of_event(struct reading *r)
{
	struct trace *t = r->trace;
	const struct text pid = buf_text(&r->event.pid), tid = buf_text(&r->event.tid);

	if (r->thread == NONE ||
	    !text_equal(tid, intern_text(&t->words, t->ids.at[r->thread].second)) ||
	    !text_equal(pid, intern_text(&t->words, t->ids.at[r->thread].first))) {
		const uint32_t process = intern_add(&t->words, pid);

		r->thread = find_thread(t, process, intern_add(&t->words, tid));
	}
	return &t->threads.at[r->thread];
}

static void
name_thread(struct trace *t, const struct event *e)
{
	const bool of_thread = TEXT_IS(buf_text(&e->name), "thread_name");

	if (e->given_name.len == 0 || (!of_thread && !TEXT_IS(buf_text(&e->name), "process_name")))
		return;
	const uint32_t pid = intern_add(&t->words, buf_text(&e->pid));
	const uint32_t thread =
	    find_thread(t, pid, of_thread ? intern_add(&t->words, buf_text(&e->tid)) : NONE);

	(void)id_map_set(&t->name_of, thread, intern_add(&t->words, buf_text(&e->given_name)));
}

static uint32_t
label_of_event(struct reading *r)
{
	struct event *e = &r->event;
	struct stacks *stacks = r->trace->stacks;

	if (e->detail.len > 0 && !r->trace->no_detail) {
		buf_add(&e->name, TEXT(": "));
		buf_add(&e->name, buf_text(&e->detail));
		/* Most need no change, so one that came before is among the labels as it stands. */
		const uint32_t known = stacks->level == LEVEL_FRAME
		    ? intern_find(&stacks->labels, buf_text(&e->name))
		    : NONE;

		return known != NONE ? known : stacks_named(stacks, buf_text(&e->name));
	}
	const uint32_t id = intern_add(&r->names, buf_text(&e->name));

	if (id == r->label_of_name.len) {
		/* viztracer's names are frames already: "name (path:line)". */
		const struct frame f = frame_parse(buf_text(&e->name));

		VEC_PUSH(r->label_of_name,
		    f.line != NO_POSITION && VEC_LAST(e->name) == ')'
			? stacks_label(stacks, &f)
			: stacks_named(stacks, buf_text(&e->name)));
	}
	return r->label_of_name.at[id];
}

/* clang's totals, Bazel's critical path, and the span that PyTorch lays over everything. */
static bool
repeats_others(const struct event *e)
{
	return (e->has_count && e->time == 0 && text_starts(buf_text(&e->name), TEXT("Total "))) ||
	    e->is_critical_path || TEXT_IS(buf_text(&e->pid), "Spans") ||
	    TEXT_IS(buf_text(&e->pid), "Traces");
}

static bool
is_merged(struct text name)
{
	return text_take(&name, TEXT("merged ")) && text_span(name, is_digit) > 0 &&
	    TEXT_IS(text_from(name, text_span(name, is_digit)), " events");
}

static void
add_span(struct reading *r)
{
	const struct event *e = &r->event;
	struct trace *t = r->trace;
	const int64_t duration = e->phase == 'X' ? e->duration : 0;

	if (!e->has_time)
		json_fail(&r->json, "the event %s has no \"ts\"", QUOTE(buf_text(&e->name)));
	if (e->time < -CLOCK_SHIFT || duration > TIME_MAX)
		json_fail(&r->json, "the time of %s is out of range", QUOTE(buf_text(&e->name)));
	if (t->events == SPAN_ORDER_MAX)
		json_fail(&r->json, "there are more spans than the limit of 1,073,741,823");
	t->negative += duration < 0;
	if (duration < 0 || repeats_others(e))
		return;
	struct thread *thread = thread_of_event(r);
	const uint64_t start = (uint64_t)e->time + CLOCK_SHIFT;
	struct span s = { start, start + (uint64_t)duration, NONE, t->events++ & SPAN_ORDER_MAX,
		is_merged(buf_text(&e->name)) ? SPAN_MERGED : SPAN_PLAIN };

	thread->end = MAX(thread->end, s.end);
	/* A third of a detailed trace's spans have no length, and so need no label. */
	if (e->phase == 'X' && duration == 0)
		return;
	const uint32_t name =
	    e->phase == 'B' || e->phase == 'E' ? intern_add(&t->words, buf_text(&e->name)) : NONE;

	if (e->phase != 'E' && e->phase != 'e')
		s.label = label_of_event(r);
	if (e->phase == 'X') {
		VEC_PUSH(thread->spans, s);
	} else if (e->phase == 'b') {
		VEC_PUSH(thread->includes, s);
	} else if (e->phase != 'e') {
		VEC_PUSH(thread->edges, (struct edge){ s.start, s.label, s.order, name });
	} else if (thread->includes.len > 0) {
		/* All have one id, so only their order in the file pairs them. */
		const struct span begun = thread->includes.at[--thread->includes.len];

		VEC_PUSH(thread->spans,
		    (struct span){
			begun.start, MAX(s.end, begun.start), begun.label, s.order, SPAN_HEADER });
	}
}

/* Returns whether the array is closed. One that is the whole file need not be. */
static bool
read_events(struct reading *r, bool whole_file)
{
	struct json *j = &r->json;
	const struct event *e = &r->event;
	bool any = false, any_phase = false, closed = true;

	JSON_EACH_ITEM (j) {
		closed = !whole_file || json_peek(j) != JSON_CUT_OFF;
		if (!closed)
			break;
		read_event(j, &r->event);
		any = true;
		any_phase |= e->phase != '\0';
		if (e->phase == 'M')
			name_thread(r->trace, e);
		else if (e->phase == 'X' || e->phase == 'B' || e->phase == 'E' ||
		    ((e->phase == 'b' || e->phase == 'e') && TEXT_IS(buf_text(&e->name), "Source")))
			add_span(r);
	}
	if (!any_phase && (any || !closed))
		die("%s: not a trace: the array has no event with a \"ph\"", j->name);
	return closed;
}

static void
read_object(struct reading *r)
{
	enum { EVENTS, SAMPLES, VIZTRACER };
	static const struct text keys[] = { JSON_NAME("traceEvents"), JSON_NAME("samples"),
		JSON_NAME("viztracer_metadata") };
	static const struct text overflow[] = { JSON_NAME("overflow") };
	struct json *j = &r->json;
	bool found = false;

	JSON_EACH_MEMBER (key, j, keys) {
		found |= key == EVENTS;
		if (key == EVENTS) {
			(void)read_events(r, false);
		} else if (key == SAMPLES) {
			for (json_enter(j, JSON_ARRAY); json_item(j); json_skip(j))
				r->event.has_samples = true;
		} else {
			JSON_EACH_MEMBER (unused, j, overflow) {
				r->trace->overflowed = json_peek(j) == JSON_TRUE;
				json_skip(j);
			}
		}
	}
	if (!found)
		die("%s: not a trace: the JSON has no \"traceEvents\"", j->name);
}

void
trace_read(struct trace *t, struct byte_stream *input)
{
	struct reading r = { .trace = t, .thread = NONE };
	bool closed = true;

	json_open(&r.json, input);
	if (json_peek(&r.json) == JSON_ARRAY)
		closed = read_events(&r, true);
	else
		read_object(&r);
	if (closed)
		json_close(&r.json);
	else
		tokenizer_close(&r.json);
	t->is_cut_off = !closed;
	t->has_samples = r.event.has_samples;
	free(r.event.name.at);
	free(r.event.pid.at);
	free(r.event.tid.at);
	free(r.event.detail.at);
	free(r.event.given_name.at);
	intern_free(&r.names);
	free(r.label_of_name.at);
}

void
trace_free(struct trace *t)
{
	for (size_t i = 0; i < t->threads.len; i++) {
		free(t->threads.at[i].spans.at);
		free(t->threads.at[i].edges.at);
		free(t->threads.at[i].includes.at);
	}
	free(t->threads.at);
	free(t->name_of.at);
	intern_free(&t->words);
	pairs_free(&t->ids);
}
