/* folded2speedscope: writes speedscope's own format. */

#include "common/cli/converter_option.h"
#include "common/cli/read_options.h"
#include "common/codec/json_writer.h"
#include "common/export/exporter.h"
#include "common/frame/frame.h"

static const struct tool tool = {
	.name = "folded2speedscope",
	.operands = "[FILE]...",
	.summary = "Convert folded stacks for speedscope, with units and source positions.",
	.example = "folded2speedscope -u us -o both.speedscope.json base.folded new.folded",
	.family_options = export_options,
	.groups = { &unit_option, &diff_options, &no_diff_option, &strict_option,
	    &converter_option },
};

static void
put_frame(struct json_writer *w, struct text frame)
{
	const struct frame f = frame_parse(frame);

	json_begin(w, NULL, '{');
	json_put_text(w, "name", f.name);
	if (f.path.len > 0)
		json_put_text(w, "file", f.path);
	if (f.line != NO_POSITION)
		json_put_unsigned(w, "line", (uint64_t)f.line);
	if (f.column != NO_POSITION)
		json_put_unsigned(w, "col", (uint64_t)f.column);
	json_end(w, '}');
}

static void
put_profile(struct json_writer *w, const struct export *e, const struct run *p)
{
	static const char *const units[] = { "nanoseconds", "microseconds", "milliseconds",
		"seconds", "bytes" };
	const enum unit unit = e->profile.header->unit;
	struct ids stack = { 0 };
	struct buf name = { 0 };

	json_begin(w, NULL, '{');
	json_put_text(w, "type", TEXT("sampled"));
	export_run_name(&name, e, p);
	json_put_text(w, "name", buf_text(&name));
	json_put_text(w, "unit", text_of(unit <= UNIT_BYTES ? units[unit] : "none"));
	json_put_unsigned(w, "startValue", 0);
	json_put_count(w, "endValue", p->total);
	json_begin(w, "samples", '[');
	for (size_t i = 0; i < p->len; i++) {
		tree_labels(&e->profile.tree, p->at[i].node, &stack);
		json_begin(w, NULL, '[');
		for (size_t k = 0; k < stack.len; k++)
			json_put_unsigned(w, NULL, stack.at[k]);
		json_end(w, ']');
	}
	json_end(w, ']');
	json_begin(w, "weights", '[');
	for (size_t i = 0; i < p->len; i++)
		json_put_count(w, NULL, p->at[i].weight);
	json_end(w, ']');
	json_end(w, '}');
	free(stack.at);
	free(name.at);
}

static void
write_file(const struct export *e, void *settings)
{
	struct json_writer w = { 0 };

	(void)settings;
	json_begin(&w, NULL, '{');
	json_put_text(&w, "$schema", TEXT("https://www.speedscope.app/file-format-schema.json"));
	json_put_text(&w, "exporter", TEXT("foldtools"));
	json_put_text(&w, "name", e->title);
	json_put_unsigned(&w, "activeProfileIndex", 0);
	json_begin(&w, "shared", '{');
	json_begin(&w, "frames", '[');
	for (uint32_t i = 0; i < intern_count(&e->profile.frames); i++)
		put_frame(&w, intern_text(&e->profile.frames, i));
	json_end(&w, ']');
	json_end(&w, '}');
	json_begin(&w, "profiles", '[');
	for (size_t i = 0; i < e->profile.runs.len; i++)
		put_profile(&w, e, &e->profile.runs.at[i]);
	json_end(&w, ']');
	json_end(&w, '}');
}

int
main(int argc, char **argv)
{
	static const struct exporter exporter = { .tool = &tool, .write = write_file };

	return export_main(&exporter, NULL, argc, argv);
}
