#include "cmd/jfr2folded/fold.h"

#include <inttypes.h>

#include "cmd/jfr2folded/frames.h"

const char *const measure_names[] = { "cpu", "alloc", "lock", "wall", NULL };

static const struct {
	const char *unit, *kind;
} headers[MEASURES] = {
	{ "samples", "cpu" },
	{ "bytes", "alloc_space" },
	{ "ns", "lock" },
	{ "samples", "wall" },
};

static const struct source {
	const char *event;
	const char *weight; /* The field, or NULL if each event counts for 1. */
	enum measure measure;
	bool second_choice; /* It would count the same again, if the chunk has the first. */
} sources[] = {
	{ "jdk.ExecutionSample", NULL, MEASURE_CPU, false },
	{ "jdk.CPUTimeSample", NULL, MEASURE_CPU, true },
	{ "jdk.ObjectAllocationSample", "weight", MEASURE_ALLOC, false },
	{ "jdk.ObjectAllocationInNewTLAB", "tlabSize", MEASURE_ALLOC, true },
	{ "jdk.ObjectAllocationOutsideTLAB", "allocationSize", MEASURE_ALLOC, true },
	{ "jdk.JavaMonitorEnter", "duration", MEASURE_LOCK, false },
	{ "profiler.WallClockSample", "samples", MEASURE_WALL, false },
};

struct folding {
	struct converter *converter;
	enum measure measure;
	struct chunk chunk;
	struct frames frames;
	struct buf name, id;

	bool described, has[MEASURES]; /* The measure is in the metadata; these have events. */
	uint64_t events, truncated;
};

static struct timeline *
timeline_of(struct folding *f, struct value event)
{
	const struct chunk *c = &f->chunk;
	struct value thread = chunk_field(c, event, TEXT("sampledThread"));

	if (thread.type == NONE)
		thread = chunk_field(c, event, TEXT("eventThread"));
	/* A virtual thread has only Java's id, and the machine's own threads only the system's. */
	const uint64_t id = chunk_number(c, chunk_field(c, thread, TEXT("osThreadId")));

	f->name.len = f->id.len = 0;
	count_append(&f->id,
	    count_of(id != 0 ? id : chunk_number(c, chunk_field(c, thread, TEXT("javaThreadId")))));
	chunk_add_string(c, chunk_field(c, thread, TEXT("javaName")), &f->name);
	if (f->name.len == 0)
		chunk_add_string(c, chunk_field(c, thread, TEXT("osName")), &f->name);
	return converter_find_thread(f->converter,
	    &(const struct thread_info){
		.name = f->name.len > 0 ? buf_text(&f->name) : TEXT("thread"),
		.id = buf_text(&f->id),
		.unit = headers[f->measure].unit,
		.kind = text_of(headers[f->measure].kind),
		.in_order = true });
}

/* Older versions of async-profiler write execution samples of threads that sleep, too. */
static bool
is_asleep(struct folding *f, struct value event)
{
	const struct chunk *c = &f->chunk;

	f->name.len = 0;
	chunk_add_string(
	    c, chunk_field(c, chunk_field(c, event, TEXT("state")), TEXT("name")), &f->name);
	return TEXT_IS(buf_text(&f->name), "STATE_SLEEPING");
}

static int64_t
nanoseconds(const struct chunk *c, const struct value *event, uint64_t ticks)
{
	const double ns = (double)(int64_t)ticks * 1e9 / (double)c->ticks_per_second;

	if (ns > (double)TIME_MAX || ns < -(double)TIME_MAX)
		cursor_fail(&event->bytes, "an event's time is out of range");
	return (int64_t)(ns + 0.5);
}

/* In whole microseconds, which keeps the distinct gaps between samples few. */
static int64_t
time_of(const struct folding *f, struct value event)
{
	const struct chunk *c = &f->chunk;
	const uint64_t ticks = chunk_number(c, chunk_field(c, event, TEXT("startTime")));
	const uint64_t clock =
	    c->start_ns + (uint64_t)nanoseconds(c, &event, ticks - c->start_ticks);
	int64_t time = 0;

	if (!converter_time(f->converter, clock - clock % 1000, &time))
		cursor_fail(&event.bytes, "an event's time is out of range");
	return time;
}

static void
add_event(struct folding *f, struct value event, const struct source *source)
{
	const struct chunk *c = &f->chunk;
	struct timeline *t = timeline_of(f, event);
	const struct value stack = chunk_field(c, event, TEXT("stackTrace"));
	const bool is_tick = f->measure == MEASURE_CPU || f->measure == MEASURE_WALL;
	uint64_t weight = 1;

	if (t == NULL)
		return;
	if (source->weight != NULL)
		weight = chunk_number(c, chunk_field(c, event, text_of(source->weight)));
	if (weight > INT64_MAX)
		cursor_fail(&event.bytes, "an event's weight is negative");
	if (f->measure == MEASURE_LOCK)
		weight = (uint64_t)nanoseconds(c, &event, weight);
	struct sample s = { frames_node(&f->frames, stack), is_tick ? 0 : SAMPLE_EVENT, 0,
		count_of(weight) };

	if (f->measure == MEASURE_CPU && is_asleep(f, event))
		s.flags |= SAMPLE_IDLE;
	if (f->converter->wants_times)
		s.time = time_of(f, event);
	else
		s.flags |= SAMPLE_UNTIMED;
	timeline_add(t, &s);
	f->events++;
	f->truncated += frames_are_truncated(&f->frames, stack);
}

/* Returns whether there were any. */
static bool
add_events(struct folding *f, bool second_choice)
{
	const struct chunk *c = &f->chunk;
	uint32_t types[LENGTH(sources)];
	bool any = false;

	for (size_t i = 0; i < LENGTH(sources); i++) {
		types[i] = types_by_name(&c->types, sources[i].event);
		f->described |= types[i] != NONE && sources[i].measure == f->measure;
	}
	for (struct cursor rest = c->events; rest.at < rest.end;) {
		const struct value event = chunk_take_event(c, &rest);

		for (size_t i = 0; i < LENGTH(sources) && event.type != NONE; i++) {
			if (types[i] != event.type)
				continue;
			f->has[sources[i].measure] = true;
			if (sources[i].measure == f->measure &&
			    sources[i].second_choice == second_choice) {
				add_event(f, event, &sources[i]);
				any = true;
			}
		}
	}
	return any;
}

/* No lock may have been waited for, so only events that the writer does not know are an error. */
static void
explain_empty(const struct folding *f)
{
	struct buf message = { 0 };
	const char *start = "; -e can choose ";

	buf_printf(&message, "the recording has no %s events", measure_names[f->measure]);
	for (size_t i = 0; i < MEASURES; i++) {
		if (f->has[i]) {
			buf_printf(&message, "%s%s", start, measure_names[i]);
			start = " or ";
		}
	}
	if (!f->described)
		die("%s: %s", f->converter->file, buf_string(&message));
	diag_warn("%s: no stacks: %s", f->converter->file, buf_string(&message));
	f->converter->explained_empty = true;
	free(message.at);
}

void
fold_recording(struct converter *c, struct byte_stream *input, void *settings)
{
	struct folding f = { .converter = c,
		.measure = *(const enum measure *)settings,
		.chunk.origin.file = c->file };

	while (chunk_next(&f.chunk, input)) {
		f.frames = (struct frames){ .chunk = &f.chunk, .stacks = c->stacks };
		if (!add_events(&f, false))
			(void)add_events(&f, true);
		frames_free(&f.frames);
	}
	bytes_close(input);
	if (!f.has[f.measure])
		explain_empty(&f);
	if (f.truncated > 0 && !c->lists)
		diag_warn("%s: %" PRIu64 " of %" PRIu64
			  " stacks lost their outermost frames, and start with " FRAME_TRUNCATED
			  "; record with -XX:FlightRecorderOptions:stackdepth=2048",
		    c->file, f.truncated, f.events);
	chunk_free(&f.chunk);
	free(f.name.at);
	free(f.id.at);
}
