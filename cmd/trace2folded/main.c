/* trace2folded: converts the spans of a Trace Event file. */
#include <inttypes.h>

#include "cmd/trace2folded/nest.h"
#include "common/base/array.h"

enum { KEY_NO_DETAIL = CONVERTER_KEY_END };

static const struct tool_option own_options[] = {
	{ KEY_NO_DETAIL, "no-detail", NULL, "name spans without their file or function", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "trace2folded",
	.summary = "Fold the spans that clang, tsc, Bazel, PyTorch or viztracer traced.",
	.example = "trace2folded -H --no-detail parser.json | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *no_detail, const struct options *o, int key)
{
	(void)o;
	*(bool *)no_detail |= key == KEY_NO_DETAIL;
}

/* Its own name, or else an id that is no number, or else its process's name. */
static struct text
thread_name(const struct trace *t, uint32_t thread)
{
	const struct pair ids = t->ids.at[thread];
	uint32_t word = id_map_get(&t->name_of, thread);
	struct count unused;

	if (word == NONE && intern_text(&t->words, ids.second).len > 0 &&
	    count_parse(intern_text(&t->words, ids.second), 0, &unused) == COUNT_NO_NUMBER)
		word = ids.second;
	if (word == NONE)
		word = id_map_get(&t->name_of, pairs_find(&t->ids, ids.first, NONE));
	return word != NONE ? intern_text(&t->words, word) : TEXT("");
}

static void
fold_threads(struct converter *c, struct trace *t)
{
	struct repairs repairs = { 0 };
	struct buf id = { 0 };
	bool weighed = false, wanted = false;
	uint64_t summed = 0, streams = 0;

	for (uint32_t i = 0; i < t->threads.len; i++) {
		if (t->threads.at[i].end == 0)
			continue;
		id.len = 0;
		buf_printf(&id, "%s/%s", intern_text(&t->words, t->ids.at[i].first).ptr,
		    intern_text(&t->words, t->ids.at[i].second).ptr);
		const struct thread_info info = { .name = thread_name(t, i),
			.id = buf_text(&id),
			.unit = "us",
			.kind = TEXT("wall"),
			.in_order = true };
		struct timeline *timeline = converter_thread(c, &info);

		if (timeline == NULL)
			continue;
		nest_thread(c, timeline, &t->threads.at[i], &repairs);
		wanted = true;
		weighed |= timeline->weighed || timeline->waiting.len > 0;
		if (timeline->root == NONE && !timeline->unwanted && !c->lists) {
			summed++;
			streams += text_starts(info.name, TEXT("stream "));
		}
	}
	free(id.at);
	if (t->has_samples && !weighed && (wanted || t->events == 0))
		die("%s: this trace holds a JavaScript profiler's samples: convert it with cpuprof2folded",
		    c->file);
	if (t->has_samples)
		diag_warn(
		    "%s: only the spans were read; cpuprof2folded reads the trace's JavaScript samples",
		    c->file);
	if (t->is_cut_off)
		converter_cut_off(c, "the trace has no closing bracket, so spans may be missing");
	if (repairs.cut > 0)
		diag_warn("%s: spans that cross another, and were cut: %" PRIu64 ", by %" PRIu64
			  " us in all",
		    c->file, repairs.cut, repairs.cut_time);
	converter_warn_count(
	    c, "spans left open, which end with their parent or thread", repairs.left_open);
	converter_warn_count(
	    c, "skipped events that end a span when none is open", repairs.not_open);
	converter_warn_count(c, "skipped spans with a negative length", t->negative);
	if (streams > 0 && streams < summed)
		diag_warn(
		    "%s: the GPU's streams are summed with the CPU's threads; see -t and --by-thread",
		    c->file);
	c->explained_empty = !weighed && (wanted || t->events == 0);
	if (c->explained_empty)
		diag_warn("%s: no stacks: the trace has no span that lasts a microsecond", c->file);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *no_detail)
{
	struct trace t = { .stacks = c->stacks, .no_detail = *(const bool *)no_detail };

	trace_read(&t, input);
	fold_threads(c, &t);
	if (t.overflowed)
		diag_warn(
		    "%s: viztracer lost the earliest spans; raise its --tracer_entries", c->file);
	trace_free(&t);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	bool no_detail = false;

	return converter_main(&type, &no_detail, argc, argv);
}
