/*
 * folded2gecko: writes processed version 48 for the Firefox Profiler. The viewer upgrades it on
 * loading, and unlike the raw format it has weights.
 */
#include "cmd/folded2gecko/thread.h"
#include "common/io/output.h"
#include "common/report/escape.h"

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
	.takes = TAKES_STRICT | TAKES_DIFF | TAKES_NO_DIFF | TAKES_UNIT,
};

static void
add_meta(struct buf *out, const struct export *e, const struct options *o)
{
	/* Saying that it is symbolicated keeps the viewer from asking a symbol server. */
	buf_add_string(out,
	    "{\"version\":28,\"preprocessedProfileVersion\":48,\"interval\":1,\"startTime\":0"
	    ",\"processType\":0,\"stackwalk\":0,\"symbolicated\":true,\"symbolicationNotSupported\":true"
	    ",\"sourceCodeIsNotOnSearchfox\":true,\"keepProfileThreadOrder\":true,\"markerSchema\":[]"
	    ",\"importedFrom\":\"folded stacks\",\"categories\":" CATEGORIES_JSON ",\"product\":");
	escape_json(out, export_title(e, o));
	buf_add_string(out, ",\"initialSelectedThreads\":[0],\"initialVisibleThreads\":[");
	for (size_t i = 0; i < e->profiles.len; i++)
		buf_printf(out, "%s%zu", i > 0 ? "," : "", i);
	buf_add_string(out, "]}");
}

static void
write_file(const struct export *e, const struct options *o, struct patterns *script)
{
	enum category *categories = mem_resize(NULL, intern_count(&e->frames), sizeof(*categories));
	struct buf out = { 0 };
	struct thread_writer w = {
		.out = &out, .export = e, .categories = categories, .unit = o->unit
	};

	for (uint32_t i = 0; i < intern_count(&e->frames); i++)
		categories[i] = category_of(intern_text(&e->frames, i), script);
	patterns_warn_unmatched(script);
	buf_add_string(&out, "{\"meta\":");
	add_meta(&out, e, o);
	buf_add_string(&out, ",\"libs\":[],\"threads\":[");
	for (size_t i = 0; i < e->profiles.len; i++) {
		buf_repeat(&out, ',', i > 0);
		thread_write(&w, i);
	}
	buf_add_string(&out, "]}\n");
	output_write(buf_text(&out));
	thread_writer_free(&w);
	free(categories);
	free(out.at);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct export e = { 0 };
	struct patterns script = { 0 };

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == KEY_MARK_JS)
			patterns_add(&script, "--mark-js", o.value);
		else
			export_option(&e, &o, key);
	}
	options_start(&o);
	export_read(&e, &o);
	write_file(&e, &o, &script);
	patterns_free(&script);
	export_free(&e);
	output_close();
	return STATUS_OK;
}
