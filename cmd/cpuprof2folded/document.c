#include "cmd/cpuprof2folded/document.h"

#include "cmd/cpuprof2folded/hermes.h"
#include "cmd/cpuprof2folded/nodes.h"
#include "common/folded/detect.h"
#include "common/folded/path.h"
#include "common/io/input.h"

#define USE_GECKO "this is a Firefox Profiler file: convert it with gecko2folded"

/* A protocol reply has its profile under "result" and then "profile". */
enum { WRAPPERS_MAX = 2 };

struct document {
	struct json json;
	struct folder folder;
	struct profile profile;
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
	enum { EVENTS = NODES_KEY_END, STACK_FRAMES, SNAPSHOT, THREADS, PROFILE, RESULT };
	static const struct text keys[] = { NODES_KEYS, JSON_NAME("traceEvents"),
		JSON_NAME("stackFrames"), JSON_NAME("snapshot"), JSON_NAME("threads"),
		JSON_NAME("profile"), JSON_NAME("result") };
	struct json *j = &d->json;

	json_enter(j, JSON_OBJECT);
	for (int depth = 0; depth >= 0;) {
		const int key = json_member(j, keys, LENGTH(keys));

		if (key == JSON_DONE)
			depth--;
		else if (key == NODES_SAMPLES)
			read_samples(d);
		else if (key < NODES_KEY_END)
			nodes_member(j, key, &d->profile, &d->folder.frames);
		else if (key == EVENTS)
			trace_read(&d->trace, j, &d->folder, false);
		else if (key == STACK_FRAMES)
			hermes_read_frames(&d->hermes, j, &d->folder.frames);
		else if (key == SNAPSHOT)
			json_fail(j,
			    "this is a .heapsnapshot, which holds objects, not stacks; record a .heapprofile with node --heap-prof");
		else if (key == THREADS)
			json_fail(j, USE_GECKO);
		else if (depth < WRAPPERS_MAX && json_take(j, JSON_OBJECT))
			depth++;
		else
			json_skip(j);
	}
	tree_modernise(j, &d->profile);
}

/* Node names its files CPU.DATE.TIME.PID.TID.SEQ.cpuprofile, and the main thread's TID is 0. */
static struct text
thread_of_file(const char *path)
{
	enum { NUMBERS = 5, TID = 3 };
	struct text rest = path_base(text_of(path));
	bool worker = false;

	if (!text_take(&rest, TEXT("CPU.")))
		return TEXT("main");
	for (int i = 0; i < NUMBERS; i++) {
		const size_t digits = text_span(rest, is_digit);

		if (digits == 0 || !text_starts(text_from(rest, digits), TEXT(".")))
			return TEXT("main");
		worker |= i == TID && text_count(text_slice(rest, 0, digits), '0') < digits;
		rest = text_from(rest, digits + 1);
	}
	return worker && text_starts(rest, TEXT("cpuprofile")) ? TEXT("worker") : TEXT("main");
}

static void
fold_document(struct document *d, const char *path)
{
	const char *name = input_name(path);
	struct profile *p = &d->profile;

	if (d->trace.recordings.len > 0) {
		trace_fold(&d->trace, &d->folder);
	} else if (p->has_nodes) {
		if (p->heap_samples > 0 && p->kind != PROFILE_HEAP)
			die("%s: \"samples\" has objects in place of node ids", name);
		profile_seal(p, name);
		fold_profile(&d->folder, p, thread_of_file(path));
	} else if (d->hermes.profile.has_nodes &&
	    (p->heap_samples > 0 || (p->has_samples && p->samples.len == 0))) {
		hermes_fold(&d->hermes, &d->folder, &d->trace);
	} else if (d->trace.present) {
		die("%s: the trace %s no CPU profile; record one in the Performance panel of DevTools, or with the category disabled-by-default-v8.cpu_profiler",
		    name, d->trace.unterminated ? "is cut off, and holds" : "holds");
	} else {
		die("%s: not a V8 profile: the JSON has no \"nodes\", \"head\" or \"traceEvents\"",
		    name);
	}
}

void
document_convert(const char *path, const struct fold_options *options, struct sink *sink)
{
	struct document d = { .folder = { .options = options, .sink = sink },
		.profile.keep_ticks = options->lines };
	struct byte_stream *source = input_open(path);

	sink_begin_file(sink, source->name);
	if (bytes_starts(source, TEXT(DETECT_JSLB_MAGIC)))
		die("%s: " USE_GECKO, source->name);
	json_open(&d.json, source);
	if (json_peek(&d.json) == JSON_ARRAY)
		trace_read(&d.trace, &d.json, &d.folder, true);
	else
		read_object(&d);
	if (d.trace.unterminated)
		tokenizer_close(&d.json);
	else
		json_close(&d.json);
	fold_document(&d, path);
	profile_free(&d.profile);
	trace_free(&d.trace);
	hermes_free(&d.hermes);
	fold_free(&d.folder);
	sink_end_file(sink);
}
