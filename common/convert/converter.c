#include "common/convert/converter.h"

#include <inttypes.h>

#include "common/base/pattern.h"
#include "common/convert/description.h"
#include "common/input/detect.h"
#include "common/io/input.h"
#include "common/io/output.h"

const struct tool_option converter_options[] = {
	{ CONVERTER_KEY_IDLE, "idle", NULL, "keep idle time", NULL },
	{ CONVERTER_KEY_BY_THREAD, "by-thread", NULL, "start each stack with [THREAD]", NULL },
	{ CONVERTER_KEY_IDS, "ids", NULL, "tell namesake threads apart by their ids", NULL },
	{ 't', "thread", "RE", "read only threads whose name matches", NULL },
	{ 'l', "list", NULL, "list the threads instead of stacks", NULL },
	{ CONVERTER_KEY_WINDOW + WINDOW_FROM, "from", "TIME",
	    "start at TIME: 2.5, 300ms, 50%, or -1s from the end", NULL },
	{ CONVERTER_KEY_WINDOW + WINDOW_TO, "to", "TIME", "stop before TIME", NULL },
	{ CONVERTER_KEY_WINDOW + WINDOW_SLICE, "slice", "TIME",
	    "start each stack with its [SLICE] of that length", NULL },
	{ CONVERTER_KEY_STRICT, "strict", NULL, "refuse a recording that is cut off", NULL },
	{ 0 },
};

struct conversion {
	struct converter converter; /* First, so that either gives the other. */
	struct result result;
	bool by_thread, ids, strict;
	struct patterns wanted;

	VEC(struct timeline *) threads; /* Of this file. */
	struct intern found_keys;       /* What converter_find_thread was asked in this file, */
	VEC(struct timeline *) found;   /* and its answers. */
	struct buf key;
	uint64_t origin; /* Of this file's times. */
	bool has_origin;
	struct intern names; /* Of every thread, wanted or not. */
	bool file_has_threads, any_wanted;
	/* What the stacks count, and the file that first said so. */
	const char *unit, *unit_file;
	struct buf kind;
	struct description description;
};

static void
add_id(struct buf *name, struct text id)
{
	const bool bracketed =
	    text_starts(buf_text(name), TEXT("[")) && text_ends(buf_text(name), TEXT("]"));

	name->len -= bracketed;
	buf_add_byte(name, ' ');
	sanitize_text(name, id);
	buf_repeat(name, ']', bracketed);
}

struct timeline *
converter_thread(struct converter *converter, const struct thread_info *info)
{
	struct conversion *c = (struct conversion *)converter;
	struct buf name = { 0 };

	sanitize_text(&name, info->name);
	if (name.len == 0)
		buf_add_string(&name, "main");
	(void)intern_add(&c->names, buf_text(&name));
	const bool wanted = c->wanted.len == 0 || patterns_match(&c->wanted, buf_string(&name));

	c->file_has_threads = true;
	c->any_wanted |= wanted;
	/* A window counts from the first sample of any thread. */
	if (!wanted && !c->result.window.active) {
		free(name.at);
		return NULL;
	}
	if (c->ids)
		add_id(&name, info->id.len > 0 ? info->id : text_of(converter->file));
	struct timeline *t = mem_zeroed(1, sizeof(*t));

	*t = (struct timeline){
		.result = &c->result,
		.name = name,
		.info = *info,
		.root = c->by_thread ? stacks_child(converter->stacks, NONE,
					   stacks_bracketed(converter->stacks, buf_text(&name)))
				     : NONE,
		.median = info->lone_gap,
		.in_nanoseconds = strcmp(info->unit, "ns") == 0,
		.unwanted = !wanted,
	};
	buf_add(&t->kind, info->kind);
	VEC_PUSH(c->threads, t);
	return t;
}

struct timeline *
converter_find_thread(struct converter *converter, const struct thread_info *info)
{
	struct conversion *c = (struct conversion *)converter;

	buf_set(&c->key, info->name);
	buf_add_byte(&c->key, '\0');
	buf_add(&c->key, info->id);
	const uint32_t index = intern_add(&c->found_keys, buf_text(&c->key));

	if (index == c->found.len)
		VEC_PUSH(c->found, converter_thread(converter, info));
	return c->found.at[index];
}

bool
converter_time(struct converter *converter, uint64_t clock, int64_t *time)
{
	struct conversion *c = (struct conversion *)converter;

	if (!c->has_origin)
		c->origin = clock;
	c->has_origin = true;
	*time = (int64_t)(clock - c->origin);
	return MAX(clock, c->origin) - MIN(clock, c->origin) <= (uint64_t)TIME_MAX;
}

bool
converter_needs_stack(const struct converter *c, const struct sample *s)
{
	return !c->lists &&
	    (!(s->flags & SAMPLE_IDLE) || ((const struct conversion *)c)->result.keep_idle);
}

void
converter_cut_off(const struct converter *c, const char *message)
{
	if (((const struct conversion *)c)->strict)
		die("%s: %s", c->file, message);
	diag_warn("%s: %s", c->file, message);
}

void
converter_warn_count(const struct converter *c, const char *what, uint64_t n)
{
	if (n > 0)
		diag_warn("%s: %s: %" PRIu64, c->file, what, n);
}

void
converter_warn_truncated(const struct converter *c, uint64_t n, uint64_t all, const char *option)
{
	if (n > 0)
		diag_warn("%s: %" PRIu64 " of %" PRIu64
			  " stacks lost their outermost frames, and start with " FRAME_TRUNCATED
			  "; record with %s",
		    c->file, n, all, option);
}

static void
check_unit(struct conversion *c, struct timeline *t)
{
	const char *file = c->converter.file, *ours = t->info.unit, *theirs = c->unit;

	if (c->unit == NULL) {
		c->unit = ours;
		c->unit_file = file;
		buf_set(&c->kind, buf_text(&t->kind));
		return;
	}
	if (strcmp(ours, theirs) == 0) {
		if (t->kind.len == 0 || c->kind.len == 0 ||
		    text_equal(buf_text(&t->kind), buf_text(&c->kind)))
			return;
		ours = buf_string(&t->kind);
		theirs = buf_string(&c->kind);
	}
	if (c->unit_file == file)
		die("%s: threads that count %s and %s cannot be summed; choose with -t", file,
		    theirs, ours);
	die("%s: it counts %s, which cannot be summed with the %s of %s", file, ours, theirs,
	    c->unit_file);
}

static void
warn_if_empty(const struct conversion *c, const struct extent *extent)
{
	bool wanted = !c->file_has_threads, has_stacks = false, weighed = false;

	for (size_t i = 0; i < c->threads.len; i++) {
		const struct timeline *t = c->threads.at[i];

		wanted |= !t->unwanted;
		has_stacks |= t->has_stacks;
		weighed |= t->weighed;
	}
	if (!wanted || has_stacks || c->converter.explained_empty ||
	    (weighed && c->converter.lists))
		return;
	if (!weighed && c->result.window.active && extent->first <= extent->last)
		diag_warn("%s: no stacks: the window is empty; the profile's duration is %.3f s",
		    c->converter.file, (double)(extent->end - extent->first) / 1e9);
	else if (!c->converter.lists)
		diag_warn("%s: no stacks: %s", c->converter.file,
		    weighed ? "every sample is idle; --idle keeps them"
			    : "the profile has no samples");
}

static void
end_file(struct conversion *c)
{
	struct extent extent = { INT64_MAX, INT64_MIN, INT64_MIN };

	for (size_t i = 0; i < c->threads.len; i++)
		timeline_settle(c->threads.at[i], &extent);
	if (extent.first <= extent.last)
		window_place(
		    &c->result.window, extent.first, extent.last, extent.end, c->converter.file);
	for (size_t i = 0; i < c->threads.len; i++) {
		struct timeline *t = c->threads.at[i];

		if (t->unwanted)
			continue;
		timeline_finish(t);
		if (t->weighed && !c->converter.lists)
			check_unit(c, t);
		description_add(&c->description, t);
	}
	stacks_check(&c->result.stacks, c->converter.file);
	warn_if_empty(c, &extent);
	for (size_t i = 0; i < c->threads.len; i++) {
		timeline_warn(c->threads.at[i], extent.first);
		timeline_free(c->threads.at[i]);
		free(c->threads.at[i]);
	}
	VEC_FREE(c->threads);
	intern_free(&c->found_keys);
	VEC_FREE(c->found);
	VEC_FREE(c->key);
	c->file_has_threads = c->has_origin = false;
}

static void
convert_file(
    struct conversion *c, const struct converter_type *type, void *settings, const char *path)
{
	struct byte_stream *input = input_open(path);
	const struct format *format = detect_format(input, false);

	if (format != NULL && strcmp(format->converter, type->tool->name) != 0 &&
	    !text_listed(format->sibling, text_of(type->tool->name), text_equal))
		die("%s: this is %s: convert it with %s", input->name, format->description,
		    format->converter);
	c->converter.path = path;
	c->converter.file = c->result.file = input->name;
	type->read(&c->converter, input, settings);
	end_file(c);
}

static void
check_wanted(const struct conversion *c)
{
	struct buf names = { 0 };

	if (c->wanted.len == 0 || c->any_wanted) {
		patterns_warn_unmatched(&c->wanted);
		return;
	}
	for (uint32_t i = 0; i < intern_count(&c->names); i++)
		buf_printf(&names, "%s%s", i > 0 ? ", " : "", intern_text(&c->names, i).ptr);
	die("%s: no thread matches %s; the threads are: %s", c->converter.file,
	    QUOTE(text_of(c->wanted.at[0].source)), names.len > 0 ? buf_string(&names) : "none");
}

static void
read_options(
    struct conversion *c, struct options *o, const struct converter_type *type, void *settings)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		c->converter.lines |= key == CONVERTER_KEY_LINES;
		if (key == CONVERTER_KEY_ADDRESSES)
			c->result.stacks.keep_addresses = strcmp(o->value, "keep") == 0;
		if (key == CONVERTER_KEY_IDLE)
			c->result.keep_idle = true;
		else if (key == CONVERTER_KEY_BY_THREAD)
			c->by_thread = true;
		else if (key == CONVERTER_KEY_IDS)
			c->ids = true;
		else if (key == CONVERTER_KEY_STRICT)
			c->strict = true;
		else if (key == 'l')
			c->converter.lists = c->result.describe_only = true;
		else if (key == 't')
			patterns_add(&c->wanted, "--thread", o->value);
		else if (key >= CONVERTER_KEY_WINDOW && key < CONVERTER_KEY_IDLE)
			window_option(&c->result.window, o, (size_t)key - CONVERTER_KEY_WINDOW);
		else if (type->option != NULL)
			type->option(settings, o, key);
	}
	if (c->ids && !c->by_thread && !c->converter.lists)
		options_misuse(o, "--ids needs --by-thread or --list");
	if (c->converter.lists && options_want_header(o))
		options_misuse(o, "--list has its own header, so it takes no -H");
	if (type->option != NULL)
		type->option(settings, o, 0);
	c->result.stacks.level = o->level;
	c->converter.unit = o->read.header.unit;
	c->result.describe = c->converter.lists || options_want_header(o);
	c->converter.wants_times = c->result.describe || c->result.window.active;
}

int
converter_main(const struct converter_type *type, void *settings, int argc, char **argv)
{
	struct options o;
	struct conversion c = { .converter.stacks = &c.result.stacks };

	options_init(&o, type->tool, argc, argv);
	read_options(&c, &o, type, settings);
	options_start(&o);
	for (size_t i = 0; i < o.nfiles; i++)
		convert_file(&c, type, settings, o.files[i]);
	check_wanted(&c);
	if (type->finish != NULL)
		type->finish(&c.converter, settings);
	stacks_check(&c.result.stacks, c.converter.file);
	if (options_want_header(&o))
		description_write_header(
		    &c.description, c.unit, buf_text(&c.kind), c.converter.self_lines);
	if (c.converter.lists) {
		description_write_list(&c.description);
	} else {
		output_write(buf_text(&c.converter.comments));
		stacks_write(&c.result.stacks);
	}
	free(c.converter.comments.at);
	stacks_free(&c.result.stacks);
	description_free(&c.description);
	patterns_free(&c.wanted);
	intern_free(&c.names);
	free(c.kind.at);
	options_finish(&o);
	return STATUS_OK;
}
