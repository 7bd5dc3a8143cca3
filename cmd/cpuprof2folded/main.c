/* cpuprof2folded: converts the CPU and heap profiles of V8 and its relatives. */
#include "cmd/cpuprof2folded/fold.h"
#include "cmd/cpuprof2folded/hermes.h"
#include "cmd/cpuprof2folded/nested.h"
#include "cmd/cpuprof2folded/nodes.h"
#include "cmd/cpuprof2folded/recording.h"
#include "common/cli/values.h"
#include "common/frame/path.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { KEY_MAX_GAP = CONVERTER_KEY_END, KEY_HOT_LINES };

static const char *const weight_names[] = { "time", "deltas", "samples", NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what a sample counts for (default time)", weight_names },
	{ KEY_MAX_GAP, "max-gap", "N", "a gap over N medians is idle (default 10 for Bun)", NULL },
	CONVERTER_LINES_OPTION("split each leaf over the lines that were running"),
	{ KEY_HOT_LINES, "hot-lines", NULL, "add comments that give self weight by line", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "cpuprof2folded",
	.summary = "Fold a .cpuprofile, Chrome trace or .heapprofile, in microseconds or bytes.",
	.example = "cpuprof2folded -H --from 2s app.cpuprofile | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	s->by_line |= key == CONVERTER_KEY_LINES;
	s->hot_lines |= key == KEY_HOT_LINES;
	s->weight_given |= key == 'w';
	s->max_gap_given |= key == KEY_MAX_GAP;
	if (key == 'w')
		s->weight = (enum weight)o->choice;
	else if (key == KEY_MAX_GAP)
		s->max_gap = options_decimal(o, COUNT_ONE);
	else if (s->by_line && s->hot_lines)
		options_misuse(o, "give only one of --lines and --hot-lines");
	else if (key == 0 && !count_is_zero(s->max_gap) && s->weight != WEIGHT_TIME)
		options_misuse(o, "--max-gap applies only to -w time");
}

/* A protocol reply has its profile under "result" and then "profile". */
enum { WRAPPERS_MAX = 2 };

struct document {
	struct json json;
	struct fold_state state;
	struct cpuprofile profile;
	struct trace trace;
	struct hermes hermes;
};

/* They are node ids, or else records of a heap profile or of Hermes. */
static void
read_samples(struct document *d)
{
	struct json *j = &d->json;

	json_enter(j, JSON_ARRAY);
	if (json_peek(j) != JSON_OBJECT) {
		nodes_read_samples(j, &d->profile);
		return;
	}
	for (; json_item(j); d->profile.heap_samples++)
		hermes_read_sample(&d->hermes, j, &d->trace);
}

static void
read_object(struct document *d)
{
	enum { EVENTS = NODES_KEY_END, STACK_FRAMES, SNAPSHOT, PROFILE, RESULT };
	static const struct text keys[] = { NODES_KEYS, JSON_NAME("traceEvents"),
		JSON_NAME("stackFrames"), JSON_NAME("snapshot"), JSON_NAME("profile"),
		JSON_NAME("result") };
	struct json *j = &d->json;

	json_enter(j, JSON_OBJECT);
	for (int depth = 0; depth >= 0;) {
		const int key = json_member(j, keys, LENGTH(keys));

		if (key == JSON_DONE)
			depth--;
		else if (key == NODES_SAMPLES)
			read_samples(d);
		else if (key < NODES_KEY_END)
			nodes_member(j, key, &d->profile, &d->state.frames);
		else if (key == EVENTS)
			trace_read(&d->trace, j, &d->state, false);
		else if (key == STACK_FRAMES)
			hermes_read_frames(&d->hermes, j, &d->state.frames);
		else if (key == SNAPSHOT)
			json_fail(j,
			    "this is a .heapsnapshot, which holds objects, not stacks; record a .heapprofile with node --heap-prof");
		else if (depth < WRAPPERS_MAX && json_take(j, JSON_OBJECT))
			depth++;
		else
			json_skip(j);
	}
	nested_modernise(j, &d->profile);
}

/* Node names its files CPU.DATE.TIME.PID.TID.SEQ.cpuprofile, and the main thread's TID is 0. */
static struct text
thread_of_file(const char *path, struct buf *id)
{
	enum { NUMBERS = 5, PID = 2, TID = 3 };
	struct text rest = path_base(text_of(path)), numbers[NUMBERS];

	if (!text_take(&rest, TEXT("CPU.")))
		return TEXT("main");
	for (int i = 0; i < NUMBERS; i++) {
		numbers[i] = text_slice(rest, 0, text_span(rest, is_digit));
		rest = text_from(rest, numbers[i].len);
		if (numbers[i].len == 0 || !text_take(&rest, TEXT(".")))
			return TEXT("main");
	}
	if (!text_starts(rest, TEXT("cpuprofile")))
		return TEXT("main");
	buf_add(id, numbers[PID]);
	buf_add_byte(id, '/');
	buf_add(id, numbers[TID]);
	return text_count(numbers[TID], '0') < numbers[TID].len ? TEXT("worker") : TEXT("main");
}

static void
fold_document(struct document *d)
{
	const char *name = d->state.converter->file;
	struct cpuprofile *p = &d->profile;

	if (d->trace.recordings.len > 0) {
		recordings_fold(&d->trace, &d->state);
	} else if (p->has_nodes) {
		if (p->heap_samples > 0 && p->kind != PROFILE_HEAP)
			die("%s: \"samples\" has objects in place of node ids", name);
		cpuprofile_seal(p, name);
		const struct text thread = thread_of_file(name, &d->trace.id);

		fold_profile(&d->state, p, p->start, thread, buf_text(&d->trace.id));
	} else if (d->hermes.profile.has_nodes &&
	    (p->heap_samples > 0 || (p->has_samples && p->samples.len == 0))) {
		hermes_fold(&d->hermes, &d->state, &d->trace);
	} else if (d->trace.present) {
		die("%s: the trace %s no CPU profile; record one in the Performance panel of DevTools, or with the category disabled-by-default-v8.cpu_profiler; its spans are for trace2folded",
		    name, d->trace.unterminated ? "is cut off, and holds" : "holds");
	} else {
		die("%s: not a V8 profile: the JSON has no \"nodes\", \"head\" or \"traceEvents\"",
		    name);
	}
}

/* Tells the kinds of file apart by their keys, and folds whichever it finds. */
static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct document d = { .state = { .settings = settings, .converter = c } };

	d.profile.keep_ticks = d.state.settings->by_line || d.state.settings->hot_lines;
	json_open(&d.json, input);
	if (json_peek(&d.json) == JSON_ARRAY)
		trace_read(&d.trace, &d.json, &d.state, true);
	else
		read_object(&d);
	if (d.trace.unterminated)
		tokenizer_close(&d.json);
	else
		json_close(&d.json);
	fold_document(&d);
	cpuprofile_free(&d.profile);
	trace_free(&d.trace);
	hermes_free(&d.hermes);
	fold_free(&d.state);
}

static void
finish(struct converter *c, void *settings)
{
	struct settings *s = settings;

	lines_finish(&s->lines, c->stacks);
	hot_lines_describe(&s->hits, c->stacks, &c->comments);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, finish };
	struct settings settings = { 0 };

#ifdef M_MMAP_THRESHOLD
	/* Once a large array is freed, glibc would grow others by copying, and keep the holes. */
	(void)mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
	return converter_main(&type, &settings, argc, argv);
}
