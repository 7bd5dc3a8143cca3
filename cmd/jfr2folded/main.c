/* jfr2folded: converts the recordings of Java Flight Recorder. */
#include <inttypes.h>

#include "cmd/jfr2folded/events.h"
#include "cmd/jfr2folded/frames.h"
#include "common/convert/converter.h"

enum { KEY_CLASS = CONVERTER_KEY_END };

static const struct tool_option own_options[] = {
	{ 'e', "event", "NAME", "what to count (default cpu)", measure_names },
	{ KEY_CLASS, "class", NULL, "end each stack with the class that was allocated", NULL },
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "jfr2folded",
	.summary = "Fold a Java Flight Recorder file, from the JDK or async-profiler.",
	.example = "jfr2folded -H -e alloc app.jfr | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static const struct {
	enum unit unit;
	const char *kind;
} headers[MEASURES] = {
	[MEASURE_CPU] = { UNIT_SAMPLES, "cpu" },
	[MEASURE_ALLOC] = { UNIT_BYTES, "alloc_space" },
	[MEASURE_LOCK] = { UNIT_NS, "lock" },
	[MEASURE_WALL] = { UNIT_SAMPLES, "wall" },
	[MEASURE_NATIVE] = { UNIT_SAMPLES, "native" },
	[MEASURE_LIVE] = { UNIT_BYTES, "inuse_space" },
	[MEASURE_MALLOC] = { UNIT_BYTES, "malloc" },
	[MEASURE_NATIVE_LOCK] = { UNIT_NS, "native-lock" },
};

struct settings {
	enum measure measure;
	bool by_class;
};

struct folding {
	struct converter *converter;
	const struct settings *settings;
	struct chunk chunk;
	struct events events;
	struct frames frames;
	struct thread_info thread; /* What all those of the chunk have in common. */
	struct buf name, id;
	uint64_t counted, truncated;
	bool any_chosen, lacks_native;
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	s->by_class |= key == KEY_CLASS;
	if (key == 'e')
		s->measure = (enum measure)o->choice;
	else if (key == 0 && s->by_class && s->measure != MEASURE_ALLOC &&
	    s->measure != MEASURE_LIVE)
		options_misuse(o, "--class needs -e alloc or -e live");
}

static struct timeline *
timeline_of(struct folding *f, struct value event)
{
	const struct chunk *c = &f->chunk;
	uint64_t id = 0;
	const struct value thread = events_thread(c, event, &id);

	f->name.len = f->id.len = 0;
	count_append(&f->id, count_of(id));
	chunk_add_string(c, chunk_field(c, thread, TEXT("javaName")), &f->name);
	if (f->name.len == 0)
		chunk_add_string(c, chunk_field(c, thread, TEXT("osName")), &f->name);
	f->thread.name = f->name.len > 0 ? buf_text(&f->name) : TEXT("thread");
	f->thread.id = buf_text(&f->id);
	return converter_find_thread(f->converter, &f->thread);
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
add_event(struct folding *f, const struct event *event)
{
	const struct chunk *c = &f->chunk;
	struct timeline *t = timeline_of(f, event->value);
	const struct value stack = chunk_field(c, event->value, TEXT("stackTrace"));
	const enum unit unit = headers[f->settings->measure].unit;

	if (t == NULL)
		return;
	struct sample s = { frames_node(&f->frames, stack),
		unit == UNIT_SAMPLES ? SAMPLE_BATCH : SAMPLE_EVENT, 0, count_of(event->weight) };

	if (unit == UNIT_NS)
		s.weight.whole = (uint64_t)nanoseconds(c, &event->value, event->weight);
	if (f->settings->by_class)
		s.node = stacks_child(f->converter->stacks, s.node,
		    frames_new(&f->frames, chunk_field(c, event->value, TEXT("objectClass"))));
	if (event->asleep)
		s.flags |= SAMPLE_IDLE;
	if (f->converter->wants_times)
		s.time = time_of(f, event->value);
	else
		s.flags |= SAMPLE_UNTIMED;
	timeline_add(t, &s);
	f->counted++;
	f->truncated += frames_are_truncated(&f->frames, stack);
}

static void
fold_chunk(struct folding *f)
{
	const enum measure measure = f->settings->measure;
	struct event event;

	events_start(&f->events);
	const struct text other = events_other_kind(&f->events);

	f->frames = (struct frames){
		.chunk = &f->chunk, .stacks = f->converter->stacks, .lines = f->converter->lines
	};
	f->thread = (struct thread_info){ .unit = unit_names[headers[measure].unit],
		.kind = other.len > 0 ? other : text_of(headers[measure].kind),
		.interval = events_interval(&f->events),
		.irregular = true,
		.in_order = true };
	f->lacks_native |= events_lack_native(&f->events);
	f->any_chosen |= f->events.chosen != 0;
	while (events_next(&f->events, &event))
		add_event(f, &event);
	frames_free(&f->frames);
}

/* No lock may have been waited for, so only events that the writer does not know are an error. */
static void
explain_empty(const struct folding *f)
{
	const struct events *e = &f->events;
	struct buf message = { 0 };
	bool any = false;

	buf_printf(&message, "the recording has no %s events", measure_names[e->measure]);
	for (size_t i = 0; i < MEASURES; i++) {
		if (e->seen[i] > 0)
			buf_printf(
			    &message, "%s%s", any ? " or " : "; -e can choose ", measure_names[i]);
		any |= e->seen[i] > 0;
	}
	for (uint32_t i = 0; i < intern_count(&e->others) && !any; i++)
		buf_printf(&message, "%s%s",
		    i > 0 ? ", " : "; its stacks are of events that are not read: ",
		    intern_text(&e->others, i).ptr);
	if (!e->described)
		die("%s: %s", f->converter->file, buf_string(&message));
	diag_warn("%s: no stacks: %s", f->converter->file, buf_string(&message));
	f->converter->explained_empty = true;
	free(message.at);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct folding f = { .converter = c, .settings = settings, .chunk.origin.file = c->file };
	const uint64_t *seen = f.events.seen;

	f.events = (struct events){ .chunk = &f.chunk, .measure = f.settings->measure };
	while (chunk_next(&f.chunk, input))
		fold_chunk(&f);
	bytes_close(input);
	if (f.chunk.is_cut_off) {
		f.name.len = 0;
		buf_printf(&f.name,
		    "byte %" PRIu64
		    ": the recording is cut off; only the chunks before this can be read",
		    f.chunk.origin.offset);
		converter_cut_off(c, buf_string(&f.name));
	}
	if (!f.any_chosen)
		explain_empty(&f);
	if (!c->lists)
		converter_warn_truncated(
		    c, f.truncated, f.counted, "-XX:FlightRecorderOptions:stackdepth=2048");
	if (f.lacks_native && seen[MEASURE_NATIVE] > seen[MEASURE_CPU] && !c->lists)
		diag_warn(
		    "%s: besides %" PRIu64 " samples of Java code it has %" PRIu64
		    " in native methods, running or waiting; jfr2folded -e native reads those",
		    c->file, seen[MEASURE_CPU], seen[MEASURE_NATIVE]);
	events_free(&f.events);
	chunk_free(&f.chunk);
	free(f.name.at);
	free(f.id.at);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	struct settings settings = { MEASURE_CPU, false };

	return converter_main(&type, &settings, argc, argv);
}
