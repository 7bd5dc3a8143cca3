/* bpftrace2folded: converts the maps that bpftrace prints, and the stacks of bcc's tools. */
#include "cmd/bpftrace2folded/frame.h"
#include "cmd/bpftrace2folded/maps.h"

static const struct tool_option own_options[] = {
	{ 'e', "event", "NAME", "the map to count (default: the first with stacks)", NULL },
	NATIVE_ADDRESSES_OPTION(AGGREGATE_KEY_ADDRESSES),
	CONVERTER_LINES_OPTION("give frames the line that was running (the default)"),
	{ 0 },
};

static const struct tool tool = {
	.name = "bpftrace2folded",
	.operands = "[FILE]...",
	.summary = "Fold the stacks in bpftrace's maps, or from bcc's profile and offcputime.",
	.example = "bpftrace2folded -H -u us --by-thread offcputime.txt | foldmd",
	.options = own_options,
	AGGREGATE_OPTIONS,
};

struct settings {
	struct aggregate_settings shared;
	const char *map; /* NULL for the first with stacks. */
};

struct reading {
	struct aggregate aggregate;
	struct maps maps;
	bool is_bcc;
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	if (key == 'e')
		s->map = o->value + (o->value[0] == '@');
	aggregate_option(&s->shared, o, key);
}

/* Reads "-   COMMAND (PID)", if that is what the line is. */
static bool
read_bcc_thread(struct aggregate *a, struct text t)
{
	const size_t open = text_starts(t, TEXT("- ")) ? frame_find_opening(t) : NOT_FOUND;

	if (open == NOT_FOUND)
		return false;
	buf_set(&a->name, frame_unquote(text_trim(text_slice(t, 1, open))));
	buf_set(&a->id, text_slice(t, open + 1, t.len - 1));
	return true;
}

static void
drop_bcc_record(struct reading *r)
{
	struct aggregate *a = &r->aggregate;

	if (r->is_bcc && (a->frames.len > 0 || a->id.len > 0))
		die_at(a->place, "the stack that ends here has no count: the text is cut off");
	aggregate_drop_record(a);
}

/* All of a record is indented: its frames, with "--" after the kernel's, its thread, its count. */
static void
read_bcc_line(struct reading *r, struct text t, bool indented)
{
	struct aggregate *a = &r->aggregate;

	if (a->id.len > 0 && t.len > 0) {
		aggregate_end_record(a, t);
	} else if (!indented || t.len == 0) {
		drop_bcc_record(r);
	} else if (text_starts(t, TEXT("waker: "))) {
		die_at(a->place, "offwaketime's two stacks are not read; give it -f to fold them");
	} else if (read_bcc_thread(a, t)) {
		r->is_bcc = true;
	} else if (!TEXT_IS(t, "--")) {
		aggregate_add_frame(a, t);
	}
}

static void
read_line(void *context, struct text line)
{
	struct reading *r = context;
	struct text t = line_trim(line);

	/* A terminal shows the key that stopped the tracer. */
	(void)text_take(&t, TEXT("^C"));
	if ((r->is_bcc || !maps_read_line(&r->maps, t)) && r->maps.chosen.len == 0)
		read_bcc_line(r, t, text_span(line, is_blank) > 0);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	const struct settings *s = settings;
	struct reading r = { .aggregate = { c, &s->shared, frame_of_line, .kind = TEXT("") } };

	r.maps.aggregate = &r.aggregate;
	r.maps.named = s->map != NULL;
	if (r.maps.named)
		buf_printf(&r.maps.chosen, "@%s", s->map);
	aggregate_read(&r.aggregate, input, read_line, &r);
	drop_bcc_record(&r);
	maps_finish(&r.maps);
	if (r.maps.chosen.len == 0 && !r.is_bcc)
		die("%s: it has no stacks from bpftrace or bcc; make one a key, as in @[ustack] = count()",
		    c->file);
	maps_free(&r.maps);
	aggregate_free(&r.aggregate);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	struct settings settings = { 0 };

	return converter_main(&type, &settings, argc, argv);
}
