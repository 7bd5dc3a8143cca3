/* gecko2folded: converts the formats of the Firefox Profiler. */
#include <inttypes.h>

#include "cmd/gecko2folded/fold.h"
#include "cmd/gecko2folded/jslb.h"
#include "common/convert/native.h"
#include "common/input/detect.h"

enum { KEY_JS = CONVERTER_KEY_END, KEY_NATIVE, KEY_ADDRESSES, KEY_SYMBOLS, KEY_CATEGORIES };

static const char *const weight_names[] = { "samples", "time", "cpu", "js-alloc", "native-alloc",
	NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what to count (default samples)", weight_names },
	{ KEY_JS, "js", NULL, "keep only script frames, and those relevant to them", NULL },
	{ KEY_NATIVE, "native", NULL, "drop script frames", NULL },
	{ KEY_ADDRESSES, "addresses", "WHAT", "frames with no name (default: drop if raw)",
	    native_addresses_names },
	{ KEY_SYMBOLS, "symbols", "FILE", "name addresses from a .syms.json of samply", NULL },
	{ KEY_CATEGORIES, "categories", NULL, "start each stack with the [CATEGORY] of its leaf",
	    NULL },
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "gecko2folded",
	.summary = "Fold a Firefox Profiler file, from Firefox, samply, Vernier, Python or perf.",
	.example = "gecko2folded --js -t 'Web Content' profile.json.gz | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	s->js |= key == KEY_JS;
	s->native |= key == KEY_NATIVE;
	s->categories |= key == KEY_CATEGORIES;
	if (key == 'w')
		s->weight = (enum weight)o->choice;
	else if (key == KEY_ADDRESSES)
		s->addresses = (enum addresses)o->choice;
	else if (key == KEY_SYMBOLS)
		s->symbols_path = o->value;
	else if (s->js && s->native)
		options_misuse(o, "give only one of --js and --native");
}

enum { RAW_OLDEST = 3, RAW_NEWEST = 36, PROCESSED_NEWEST = 75 };
/* Real files nest processes one deep. The limit bounds the recursion. */
enum { NESTING_MAX = 16 };

/* Its threads are folded as soon as all that they refer to has been read. */
struct open_process {
	struct fold_state *state;
	struct open_process *parent;
	unsigned depth;
	struct process process;
	struct tables shared;
	VEC(struct thread) waiting;
	VEC(struct open_process *) children; /* Those that wait for this process's "meta". */
	bool has_threads, has_profile, raw;
};

static bool read_process(struct json *j, struct fold_state *state, struct open_process *parent);

/* A child process that does not state its categories or units has its parent's. */
static struct process
with_inheritance(const struct open_process *w)
{
	struct process p = w->process;

	for (w = w->parent; w != NULL; w = w->parent) {
		if (strings_count(&p.categories) == 0) {
			p.categories = w->process.categories;
			p.first_grey = w->process.first_grey;
		}
		if (p.cpu_unit == CPU_UNSTATED)
			p.cpu_unit = w->process.cpu_unit;
	}
	return p;
}

static bool
waits_for_parent(const struct open_process *w)
{
	return w->parent != NULL && !w->parent->process.has_meta &&
	    (strings_count(&w->process.categories) == 0 || w->process.cpu_unit == CPU_UNSTATED);
}

static void
fold_waiting(struct open_process *w)
{
	const struct process process = with_inheritance(w);

	for (size_t i = 0; i < w->waiting.len; i++) {
		fold_thread(w->state, &w->waiting.at[i], &process, &w->shared);
		thread_free(&w->waiting.at[i]);
	}
	fold_forget(w->state);
	w->waiting.len = 0;
}

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it. */

static void
finish_process(struct open_process *w)
{
	fold_waiting(w);
	for (size_t i = 0; i < w->children.len; i++)
		finish_process(w->children.at[i]);
	free(w->children.at);
	free(w->waiting.at);
	tables_free(&w->shared);
	process_free(&w->process);
	free(w);
}

static void
read_thread(struct open_process *w, struct json *j)
{
	struct thread t = { 0 };

	/* In versions 3 and 4 a child process is a string of JSON among the threads. */
	if (json_peek(j) == JSON_STRING) {
		struct json inner;

		json_open(&inner, bytes_of_text(j->name, json_string(j)));
		(void)read_process(&inner, w->state, w);
		json_close(&inner);
		return;
	}
	thread_read(&t, j, w->state->settings->weight, w->state->converter->wants_times);
	w->raw |= t.raw;
	VEC_PUSH(w->waiting, t);
	/* Keys come in any order, so what a thread refers to may still be ahead. */
	if (w->process.has_meta && w->process.has_libs && t.tables.has_strings &&
	    w->waiting.len == 1 && !waits_for_parent(w))
		fold_waiting(w);
}

static void
check_version(const struct open_process *w, const struct json *j)
{
	const struct process *p = &w->process;
	const bool raw = w->raw || (p->processed_version == 0 && w->waiting.len == 0);

	if (raw && p->has_version && p->version < RAW_OLDEST)
		die("%s: raw version %" PRId64 " is too old; the oldest that can be read is %d",
		    j->name, p->version, RAW_OLDEST);
	if (raw && p->processed_version == 0 && p->version > RAW_NEWEST)
		w->state->newer_version = p->version;
	if (p->processed_version > PROCESSED_NEWEST)
		w->state->newer_version = p->processed_version;
}

/* Returns whether the object was a profile, or held one. */
static bool
read_process(struct json *j, struct fold_state *state, struct open_process *parent)
{
	enum { META, LIBS, SHARED, THREADS, PROCESSES, PROFILE, RESULT };
	static const struct text keys[] = { JSON_NAME("meta"), JSON_NAME("libs"),
		JSON_NAME("shared"), JSON_NAME("threads"), JSON_NAME("processes"),
		JSON_NAME("profile"), JSON_NAME("result") };
	struct open_process *w = mem_resize(NULL, 1, sizeof(*w));

	*w = (struct open_process){
		.state = state, .parent = parent, .depth = parent != NULL ? parent->depth + 1 : 0
	};
	if (w->depth > NESTING_MAX)
		json_fail(j, "processes are nested more than %d deep", NESTING_MAX);
	JSON_EACH_MEMBER (key, j, keys) {
		w->has_threads |= key == THREADS;
		if (key == META)
			process_read_meta(&w->process, j);
		else if (key == LIBS)
			process_read_libs(&w->process, j);
		else if (key == SHARED)
			thread_read_shared(&w->shared, j);
		else if (key == THREADS)
			JSON_EACH_ITEM (j)
				read_thread(w, j);
		else if (key == PROCESSES)
			JSON_EACH_ITEM (j)
				(void)read_process(j, state, w);
		else if (json_is_or_skip(j, JSON_OBJECT))
			w->has_profile |= read_process(j, state, w);
	}
	if (w->has_threads && w->process.has_meta)
		check_version(w, j);
	const bool found = w->has_profile || (w->has_threads && w->process.has_meta);

	if (parent != NULL && waits_for_parent(w))
		VEC_PUSH(parent->children, w);
	else
		finish_process(w);
	return found;
}

/* NOLINTEND(misc-no-recursion) */

/* If the settings name no symbols, any that lie beside the file are used. */
static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct settings *s = settings;
	struct symbols beside = { 0 };
	struct fold_state state = { .settings = s,
		.converter = c,
		.symbols = s->symbols_path != NULL ? &s->symbols : &beside };
	struct json j;

	if (s->symbols_path == NULL)
		symbols_load_beside(&beside, c->path);
	else if (s->symbols.path == NULL)
		symbols_load(&s->symbols, text_of(s->symbols_path));
	json_open(&j, bytes_starts(input, TEXT(DETECT_JSLB_MAGIC)) ? jslb_open(input) : input);
	const bool found = read_process(&j, &state, NULL);
	json_close(&j);
	if (!found)
		die("%s: not a Gecko profile: the JSON has no \"meta\" and \"threads\"", c->file);
	fold_finish(&state);
	if (state.newer_version > 0)
		diag_warn("%s: version %" PRId64
			  " is newer than any known (raw %d, processed %d); check the result",
		    c->file, state.newer_version, RAW_NEWEST, PROCESSED_NEWEST);
	symbols_close(&beside, !c->lists);
}

static void
finish(struct converter *c, void *settings)
{
	symbols_close(&((struct settings *)settings)->symbols, !c->lists);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, finish };
	struct settings settings = { .addresses = ADDRESSES_BY_FORMAT };

	return converter_main(&type, &settings, argc, argv);
}
