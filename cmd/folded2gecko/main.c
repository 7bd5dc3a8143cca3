/*
 * folded2gecko: writes processed version 48 for the Firefox Profiler. The viewer upgrades it on
 * loading, and unlike the raw format it has weights.
 */
#include "cmd/folded2gecko/thread.h"
#include "common/cli/converter_option.h"
#include "common/cli/read_options.h"

enum { KEY_MARK_JS = EXPORT_KEY_END };

static const struct tool_option own_options[] = {
	{ KEY_MARK_JS, "mark-js", "RE", "mark just the matching frames as script", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "folded2gecko",
	.operands = "[FILE]...",
	.summary = "Convert folded stacks for the Firefox Profiler.",
	.example = "folded2gecko -o profile.json.gz py-spy.folded",
	.options = own_options,
	.family_options = export_options,
	.groups = { &unit_option, &diff_options, &no_diff_option, &strict_option,
	    &converter_option },
};

static void
put_meta(struct json_writer *w, const struct export *e)
{
	json_begin(w, "meta", '{');
	/* Saying that it is symbolicated keeps the viewer from asking a symbol server. */
	json_put_raw(w, NULL,
	    "\"version\":28,\"preprocessedProfileVersion\":48,\"interval\":1,\"startTime\":0"
	    ",\"processType\":0,\"stackwalk\":0,\"symbolicated\":true,\"symbolicationNotSupported\":true"
	    ",\"sourceCodeIsNotOnSearchfox\":true,\"keepProfileThreadOrder\":true,\"markerSchema\":[]");
	json_put_text(w, "importedFrom", TEXT("folded stacks"));
	category_put_all(w);
	json_put_text(w, "product", e->title);
	json_put_raw(w, "initialSelectedThreads", "[0]");
	json_begin(w, "initialVisibleThreads", '[');
	for (size_t i = 0; i < e->profile.runs.len; i++)
		json_put_unsigned(w, NULL, i);
	json_end(w, ']');
	json_end(w, '}');
}

static void
write_file(const struct export *e, void *script)
{
	enum category *categories =
	    mem_resize(NULL, intern_count(&e->profile.frames), sizeof(*categories));
	struct json_writer json = { 0 };
	struct thread_writer w = { .json = &json, .export = e, .categories = categories };

	for (uint32_t i = 0; i < intern_count(&e->profile.frames); i++)
		categories[i] = category_of(intern_text(&e->profile.frames, i), script);
	patterns_warn_unmatched(script);
	json_begin(&json, NULL, '{');
	put_meta(&json, e);
	json_put_raw(&json, "libs", "[]");
	json_begin(&json, "threads", '[');
	for (size_t i = 0; i < e->profile.runs.len; i++)
		thread_write(&w, i);
	json_end(&json, ']');
	json_end(&json, '}');
	thread_writer_free(&w);
	patterns_free(script);
	free(categories);
}

static void
add_script_pattern(void *script, const struct options *o, int key)
{
	(void)key;
	patterns_add(script, "--mark-js", o->value);
}

int
main(int argc, char **argv)
{
	static const struct exporter exporter = {
		.tool = &tool, .option = add_script_pattern, .write = write_file
	};
	struct patterns script = { 0 };

	return export_main(&exporter, &script, argc, argv);
}
