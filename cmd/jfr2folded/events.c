#include "cmd/jfr2folded/events.h"

#include "common/base/count.h"

const char *const measure_names[] = { "cpu", "alloc", "lock", "wall", "native", "live", "malloc",
	"native-lock", NULL };

/* A thread parks for much else, such as a condition or an empty queue. */
#define LOCK_CLASSES "ReentrantLock|ReentrantReadWriteLock|StampedLock|Semaphore"
#define CPU_EVENTS "cpu|cpu-clock|task-clock|itimer|ctimer"

enum { CPU_TIME, EXECUTION, WALL_BATCH, WALL_SINGLE, ALLOCATION, PARK };
enum { SETTING = 16, THREAD_START, OTHER };
enum { MILLISECOND = 1000000 };

static const struct source {
	const char *event;
	const char *weight; /* The field, or NULL if each event counts for 1. */
	enum measure measure;
	bool second_choice; /* It would count the same again, if the chunk has the first. */
} sources[] = {
	[CPU_TIME] = { "jdk.CPUTimeSample", NULL, MEASURE_CPU, false },
	[EXECUTION] = { "jdk.ExecutionSample", NULL, MEASURE_CPU, true },
	[WALL_BATCH] = { "profiler.WallClockSample", "samples", MEASURE_WALL, false },
	[WALL_SINGLE] = { "jdk.ExecutionSample", NULL, MEASURE_WALL, false },
	[ALLOCATION] = { "jdk.ObjectAllocationSample", "weight", MEASURE_ALLOC, false },
	[PARK] = { "jdk.ThreadPark", "duration", MEASURE_LOCK, false },
	{ "jdk.JavaMonitorEnter", "duration", MEASURE_LOCK, false },
	{ "jdk.ObjectAllocationInNewTLAB", "tlabSize", MEASURE_ALLOC, true },
	{ "jdk.ObjectAllocationOutsideTLAB", "allocationSize", MEASURE_ALLOC, true },
	{ "jdk.NativeMethodSample", NULL, MEASURE_NATIVE, false },
	{ "profiler.LiveObject", "allocationSize", MEASURE_LIVE, false },
	{ "profiler.Malloc", "size", MEASURE_MALLOC, false },
	{ "profiler.NativeLock", "duration", MEASURE_NATIVE_LOCK, false },
};

static uint64_t
number_in(const struct chunk *c, struct value v, const char *field)
{
	return chunk_number(c, chunk_field(c, v, text_of(field)));
}

/* Valid until the next call. */
static struct text
string_in(struct events *e, struct value v, const char *field)
{
	e->scratch.len = 0;
	chunk_add_string(e->chunk, chunk_field(e->chunk, v, text_of(field)), &e->scratch);
	return buf_text(&e->scratch);
}

static struct text
state_of(struct events *e, struct value event)
{
	return string_in(e, chunk_field(e->chunk, event, TEXT("state")), "name");
}

/* A virtual thread has only Java's id, and the machine's own threads only the system's. */
struct value
events_thread(const struct chunk *c, struct value event, uint64_t *id)
{
	struct value thread = chunk_field(c, event, TEXT("sampledThread"));

	if (thread.type == NONE)
		thread = chunk_field(c, event, TEXT("eventThread"));
	*id = number_in(c, thread, "osThreadId");
	if (*id == 0)
		*id = number_in(c, thread, "javaThreadId");
	return thread;
}

/* The JDK writes "20 ms", and async-profiler nanoseconds alone. Returns 0 for anything else. */
static uint64_t
parse_interval(struct text t)
{
	static const char *const units[] = { "ns", "us", "ms", "s" };
	const size_t digits = text_span(t, is_digit);
	const struct text unit = text_trim(text_from(t, digits));
	struct count ns;

	for (int i = 0; i < (int)LENGTH(units); i++)
		if ((unit.len == 0 || text_equal(unit, text_of(units[i]))) &&
		    count_parse(text_slice(t, 0, digits), 3 * i, &ns) == COUNT_OK)
			return ns.whole;
	return 0;
}

static void
read_setting(struct events *e, struct value event)
{
	const uint32_t type = types_by_id(&e->chunk->types, number_in(e->chunk, event, "id")),
		       source = type != NONE ? e->source_of.at[type] : OTHER;
	const struct text name = string_in(e, event, "name");

	if (TEXT_IS(name, "event")) {
		buf_set(&e->sampled, string_in(e, event, "value"));
	} else if (TEXT_IS(name, "wall")) {
		e->with_wall = true;
		e->wall_interval = parse_interval(string_in(e, event, "value"));
	} else if (source < LENGTH(sources) && text_listed("period|interval", name, text_equal)) {
		if (source == EXECUTION)
			e->interval = parse_interval(string_in(e, event, "value"));
		else if (sources[source].measure == MEASURE_NATIVE)
			e->native_interval = parse_interval(string_in(e, event, "value"));
	}
}

/* Returns NULL for a virtual thread, whose samples go on from those of its carrier. */
static struct first_sample *
first_sample_of(struct events *e, struct value event)
{
	uint64_t id = 0;

	if (number_in(e->chunk, events_thread(e->chunk, event, &id), "virtual") != 0)
		return NULL;
	const size_t thread = pairs_add(&e->threads, (uint32_t)(id >> 32), (uint32_t)id);

	VEC_EXTEND(e->first_samples, thread + 1);
	return &e->first_samples.at[thread];
}

/* A sample weighs all that its thread allocated since the one before, or else since it began. */
static void
find_first_sample(struct events *e, struct value event, bool starts_thread)
{
	struct first_sample *first = first_sample_of(e, event);
	const uint64_t ticks = number_in(e->chunk, event, "startTime");

	if (first == NULL || first->settled)
		return;
	/* The JVM reports the start of its main thread, which has no parent, whenever that was. */
	if (starts_thread && chunk_field(e->chunk, event, TEXT("parentThread")).type != NONE)
		*first = (struct first_sample){ .settled = true };
	else if (!starts_thread && (first->at == NULL || ticks < first->ticks))
		*first = (struct first_sample){ event.bytes.at, ticks, false };
}

static bool
is_lock(struct text class_name)
{
	class_name = text_before(class_name, TEXT("$"));
	return text_listed(
		   "java/util/concurrent/|java.util.concurrent.", class_name, text_starts) &&
	    text_listed(LOCK_CLASSES, class_name, text_ends);
}

static bool
samples_wall(const struct events *e)
{
	return e->with_wall || TEXT_IS(buf_text(&e->sampled), "wall");
}

static uint32_t
source_of(struct events *e, struct value event)
{
	const uint32_t source = event.type != NONE ? e->source_of.at[event.type] : NONE;

	if (source == PARK &&
	    !is_lock(string_in(e, chunk_field(e->chunk, event, TEXT("parkedClass")), "name")))
		return NONE;
	return source;
}

/* Only async-profiler's samples of the wall clock say whether the thread ran or slept. */
static bool
tells_state(struct text state)
{
	return state.len > 0 && !TEXT_IS(state, "STATE_DEFAULT");
}

/* Counts the events of each source, and notes all that bears on them. */
static void
survey(struct events *e, uint64_t *counts)
{
	const struct chunk *c = e->chunk;

	for (struct cursor rest = c->events; rest.at < rest.end;) {
		const struct value event = chunk_take_event(c, &rest);
		uint32_t source = source_of(e, event);

		if (source == EXECUTION) {
			const struct text state = state_of(e, event);

			e->has_wall_states |=
			    text_listed("STATE_DEFAULT|STATE_SLEEPING", state, text_equal);
			source = tells_state(state) ? WALL_SINGLE : EXECUTION;
		} else if (source == CPU_TIME) {
			e->cpu_time_ticks += number_in(c, event, "samplingPeriod");
		} else if (source == SETTING) {
			read_setting(e, event);
		} else if (source == ALLOCATION || source == THREAD_START) {
			if (e->measure == MEASURE_ALLOC)
				find_first_sample(e, event, source == THREAD_START);
		} else if (source == OTHER) {
			e->source_of.at[event.type] = NONE;
			if (chunk_field(c, event, TEXT("stackTrace")).type != NONE)
				(void)intern_add(&e->others,
				    intern_text(&c->types.words, c->types.all.at[event.type].name));
		}
		if (source < LENGTH(sources))
			counts[source]++;
	}
	e->cpu_time_samples = counts[CPU_TIME];
	e->has_wall_states |= samples_wall(e);
	/* The JDK's own samples all say that their threads ran. */
	if (!e->has_wall_states) {
		counts[EXECUTION] += counts[WALL_SINGLE];
		counts[WALL_SINGLE] = 0;
	}
}

static void
note_type(struct events *e, const char *name, uint32_t source)
{
	const uint32_t type = types_by_name(&e->chunk->types, name);

	if (type == NONE || e->source_of.at[type] != OTHER)
		return;
	e->source_of.at[type] = source;
	e->described |= source < LENGTH(sources) && sources[source].measure == e->measure;
}

/* A chunk starts when the one before it ended, unless recordings have been joined. */
static void
follow_recording(struct events *e)
{
	const struct chunk *c = e->chunk;

	if (MAX(c->start_ns, e->end) - MIN(c->start_ns, e->end) > MILLISECOND) {
		e->sampled.len = e->first_samples.len = 0;
		e->interval = e->wall_interval = e->native_interval = 0;
		e->with_wall = false;
		pairs_clear(&e->threads);
	}
	e->end = c->start_ns + c->duration_ns;
	for (size_t i = 0; i < e->first_samples.len; i++)
		if (e->first_samples.at[i].at != NULL)
			e->first_samples.at[i] = (struct first_sample){ .settled = true };
}

static uint32_t
choose(const uint64_t *counts, enum measure measure, bool second_choice)
{
	uint32_t chosen = 0;

	for (size_t i = 0; i < LENGTH(sources); i++)
		if (counts[i] > 0 && sources[i].measure == measure &&
		    sources[i].second_choice == second_choice)
			chosen |= 1U << i;
	return chosen;
}

void
events_start(struct events *e)
{
	uint64_t counts[LENGTH(sources)] = { 0 };

	follow_recording(e);
	e->rest = e->chunk->events;
	e->has_wall_states = false;
	e->cpu_time_ticks = 0;
	for (e->source_of.len = 0; e->source_of.len < e->chunk->types.all.len;)
		VEC_PUSH(e->source_of, OTHER);
	for (uint32_t i = 0; i < LENGTH(sources); i++)
		note_type(e, sources[i].event, i);
	note_type(e, "jdk.ActiveSetting", SETTING);
	note_type(e, "jdk.ThreadStart", THREAD_START);
	survey(e, counts);
	for (size_t i = 0; i < LENGTH(sources); i++)
		e->seen[sources[i].measure] += counts[i];
	e->chosen = choose(counts, e->measure, false);
	if (e->chosen == 0)
		e->chosen = choose(counts, e->measure, true);
	/* Where only the wall clock was sampled, the threads that ran stand for CPU time. */
	if (e->chosen == 0 && e->measure == MEASURE_CPU &&
	    (e->sampled.len == 0 || TEXT_IS(buf_text(&e->sampled), "wall")))
		e->chosen = choose(counts, MEASURE_WALL, false);
}

bool
events_next(struct events *e, struct event *event)
{
	while (e->chosen != 0 && e->rest.at < e->rest.end) {
		const struct value v = chunk_take_event(e->chunk, &e->rest);
		uint32_t source = source_of(e, v);

		if (source == EXECUTION && e->has_wall_states && tells_state(state_of(e, v)))
			source = WALL_SINGLE;
		if (source >= LENGTH(sources) || (e->chosen >> source & 1) == 0)
			continue;
		const struct source *s = &sources[source];
		const struct first_sample *first =
		    source == ALLOCATION ? first_sample_of(e, v) : NULL;

		if (first != NULL && first->at == v.bytes.at)
			continue;
		*event =
		    (struct event){ v, s->weight != NULL ? number_in(e->chunk, v, s->weight) : 1,
			    s->measure != e->measure && TEXT_IS(state_of(e, v), "STATE_SLEEPING") };
		if (event->weight > INT64_MAX)
			cursor_fail(&v.bytes, "an event's weight is negative");
		return true;
	}
	return false;
}

struct text
events_other_kind(const struct events *e)
{
	const struct text sampled = buf_text(&e->sampled);

	return e->measure == MEASURE_CPU && !text_listed(CPU_EVENTS "|wall", sampled, text_equal)
	    ? sampled
	    : TEXT("");
}

bool
events_lack_native(const struct events *e)
{
	return e->chosen == 1U << EXECUTION;
}

/* async-profiler writes an interval of 0 for its default. */
uint64_t
events_interval(const struct events *e)
{
	const bool has_defaults = e->sampled.len > 0 || e->with_wall;

	if (e->chosen == 1U << CPU_TIME)
		return (uint64_t)MIN((double)e->cpu_time_ticks / (double)e->cpu_time_samples * 1e9 /
			    (double)e->chunk->ticks_per_second +
			0.5,
		    1e18);
	if (e->chosen & (1U << WALL_BATCH | 1U << WALL_SINGLE)) {
		const uint64_t given = e->with_wall ? e->wall_interval : e->interval;

		return given == 0 && has_defaults ? (uint64_t)50 * MILLISECOND : given;
	}
	if (e->chosen == 1U << EXECUTION && events_other_kind(e).len == 0)
		return e->interval == 0 && has_defaults ? (uint64_t)10 * MILLISECOND : e->interval;
	return e->measure == MEASURE_NATIVE ? e->native_interval : 0;
}

void
events_free(struct events *e)
{
	intern_free(&e->others);
	free(e->sampled.at);
	pairs_free(&e->threads);
	free(e->first_samples.at);
	free(e->source_of.at);
	free(e->scratch.at);
}
