/* folded2speedscope: writes speedscope's own format. */
#include <inttypes.h>

#include "common/export/profiles.h"
#include "common/io/output.h"
#include "common/report/escape.h"

static const struct tool tool = {
	.name = "folded2speedscope",
	.operands = "[FILE]...",
	.summary = "Convert folded stacks for speedscope, with units and source positions.",
	.example = "folded2speedscope -u us -o both.speedscope.json base.folded new.folded",
	.family_options = export_options,
	.takes = TAKES_STRICT | TAKES_DIFF | TAKES_NO_DIFF | TAKES_UNIT,
};

static void
add_frames(struct buf *out, const struct intern *frames)
{
	for (uint32_t i = 0; i < intern_count(frames); i++) {
		const struct frame f = frame_parse(intern_text(frames, i));

		buf_add_string(out, i > 0 ? ",{\"name\":" : "{\"name\":");
		escape_json(out, f.name);
		if (f.path.len > 0) {
			buf_add_string(out, ",\"file\":");
			escape_json(out, f.path);
		}
		if (f.line != NO_POSITION)
			buf_printf(out, ",\"line\":%" PRId64, f.line);
		if (f.column != NO_POSITION)
			buf_printf(out, ",\"col\":%" PRId64, f.column);
		buf_add_byte(out, '}');
		export_drain(out);
	}
}

static void
add_profile(struct buf *out, const struct export *e, const struct export_profile *p, enum unit unit)
{
	static const char *const units[] = { "nanoseconds", "microseconds", "milliseconds",
		"seconds", "bytes", "none", "none" };
	struct ids stack = { 0 };

	buf_add_string(out, "{\"type\":\"sampled\",\"name\":");
	escape_json(out, buf_text(&p->name));
	buf_printf(out, ",\"unit\":\"%s\",\"startValue\":0,\"endValue\":", units[unit]);
	count_append(out, p->total);
	buf_add_string(out, ",\"samples\":[");
	for (size_t i = 0; i < p->samples.len; i++) {
		tree_labels(&e->tree, p->samples.at[i].node, &stack);
		buf_add_string(out, i > 0 ? ",[" : "[");
		for (size_t k = 0; k < stack.len; k++) {
			count_append(out, count_of(stack.at[k]));
			buf_add_byte(out, k + 1 < stack.len ? ',' : ']');
		}
		export_drain(out);
	}
	buf_add_string(out, "],\"weights\":[");
	for (size_t i = 0; i < p->samples.len; i++) {
		buf_add_string(out, i > 0 ? "," : "");
		count_append(out, p->samples.at[i].weight);
		export_drain(out);
	}
	buf_add_string(out, "]}");
	free(stack.at);
}

static void
write_file(const struct export *e, const struct options *o)
{
	struct buf out = { 0 };

	buf_add_string(&out,
	    "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\"exporter\":\"foldtools\",\"name\":");
	escape_json(&out, export_title(e, o));
	buf_add_string(&out, ",\"activeProfileIndex\":0,\"shared\":{\"frames\":[");
	add_frames(&out, &e->frames);
	buf_add_string(&out, "]},\"profiles\":[");
	for (size_t i = 0; i < e->profiles.len; i++) {
		buf_add_string(&out, i > 0 ? "," : "");
		add_profile(&out, e, &e->profiles.at[i], o->unit);
	}
	buf_add_string(&out, "]}\n");
	output_write(buf_text(&out));
	free(out.at);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct export e = { 0 };

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o))
		export_option(&e, &o, key);
	options_start(&o);
	export_read(&e, &o);
	write_file(&e, &o);
	export_free(&e);
	output_close();
	return STATUS_OK;
}
