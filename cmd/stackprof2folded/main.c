/* stackprof2folded: converts the profiles of stackprof, for Ruby. */
#include <inttypes.h>

#include "cmd/stackprof2folded/dump.h"
#include "common/convert/converter.h"

#define MARSHAL_MAGIC "\x04\x08"

static const char *const weight_names[] = { "samples", "time", NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what a sample counts for (default samples)", weight_names },
	CONVERTER_LINES_OPTION("give frames the line that was running"),
	{ 0 },
};

static const struct tool tool = {
	.name = "stackprof2folded",
	.summary = "Fold the JSON of Ruby's stackprof, recorded with raw: true.",
	.example = "stackprof2folded -H -w time stackprof.json | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static void
apply_option(void *by_time, const struct options *o, int key)
{
	if (key == 'w')
		*(bool *)by_time = strcmp(o->value, "time") == 0;
}

/* The deltas are wall time in every mode, so here a sample weighs one interval. */
static bool
is_cpu(const struct dump *p)
{
	return TEXT_IS(buf_text(&p->mode), "cpu");
}

static void
check(const struct dump *p, const char *file, bool by_time)
{
	if (!p->has_raw && p->mode.len == 0)
		die("%s: not a stackprof profile: the JSON has no \"mode\" or \"raw\"", file);
	if (!p->has_raw && !p->is_empty)
		die("%s: it has no raw stacks; record with StackProf.run(raw: true)", file);
	for (uint32_t id = 0; id < p->label_of.len; id++)
		if (p->label_of.at[id] == NONE)
			die("%s: byte %" PRIu64 ": no frame has the id %s", file, p->offsets.at[id],
			    QUOTE(intern_text(&p->ids, id)));
	if (by_time && TEXT_IS(buf_text(&p->mode), "object"))
		die("%s: its mode is object, which counts allocations, so -w time does not apply",
		    file);
	if (by_time && is_cpu(p) && p->interval <= 0)
		die("%s: it has no \"interval\", which -w time needs in the mode cpu", file);
	if (by_time && !is_cpu(p) && p->deltas.len != p->samples)
		die("%s: %" PRIu64
		    " samples but %zu \"raw_timestamp_deltas\"; -w samples needs no times",
		    file, p->samples, p->deltas.len);
}

/* Older versions have only the deltas, which leave out pauses and the profiler's own time. */
static int64_t
time_of(struct converter *c, const struct dump *p, size_t sample, uint64_t *clock)
{
	int64_t time = 0;

	if (p->timestamps.len == p->samples)
		*clock = (uint64_t)MAX(p->timestamps.at[sample], 0);
	else
		*clock += (uint64_t)MAX(p->deltas.at[sample], 0);
	if (!converter_time(c, *clock, &time))
		die("%s: the time of sample %zu is out of range", c->file, sample);
	return time;
}

/* A walk through the samples. */
struct folding {
	struct converter *converter;
	struct dump *profile;
	struct timeline *timeline;
	bool by_time, timed;
	size_t sample;
	uint64_t clock;
	size_t raw_line; /* The start of the next stack's. */
	struct ids ids;  /* Of its frames. */
};

static void
add_repeats(struct folding *f, uint32_t node, uint64_t repeats)
{
	const struct dump *p = f->profile;
	struct sample s = { node, f->timed ? 0 : SAMPLE_UNTIMED, 0,
		f->by_time ? microseconds((uint64_t)MAX(p->interval, 0)) : count_of(1) };

	if (!f->timed && !count_multiply(&s.weight, repeats))
		die("%s: " LINE_SUM_TOO_LARGE, f->converter->file);
	if (!f->timed && repeats > 0)
		timeline_add(f->timeline, &s);
	for (uint64_t k = 0; k < repeats && f->timed; k++, f->sample++) {
		s.time = time_of(f->converter, p, f->sample, &f->clock);
		if (f->by_time && !is_cpu(p)) {
			s.flags = SAMPLE_SINCE_LAST;
			s.weight = count_of((uint64_t)MAX(p->deltas.at[f->sample], 0));
		}
		timeline_add(f->timeline, &s);
	}
}

/* Returns the next stack, with the line that each of its frames was running. */
static uint32_t
take_raw_lines(struct folding *f, uint32_t node)
{
	struct dump *p = f->profile;

	for (f->ids.len = 0; node != NONE; node = tree_parent(&p->tree, node))
		VEC_PUSH(f->ids, tree_label(&p->tree, node));
	if (f->raw_line + f->ids.len + 2 > p->raw_lines.len ||
	    p->raw_lines.at[f->raw_line++] != f->ids.len)
		die("%s: the stacks of \"raw_lines\" are not those of \"raw\"", f->converter->file);
	while (f->ids.len > 0)
		node = stacks_child(p->stacks, node,
		    dump_label_at(p, f->ids.at[--f->ids.len], p->raw_lines.at[f->raw_line++]));
	f->raw_line++;
	return node;
}

/*
 * Older versions count samples by line only for each method as a whole. A stack that ends in the
 * method takes its share of those that each line has left, so the sums by line come out exact.
 */
static void
share_self_lines(struct folding *f, const struct group *g, const uint32_t *stack_of)
{
	struct dump *p = f->profile;
	const uint32_t id = tree_label(&p->tree, g->node), caller = tree_parent(&p->tree, g->node);
	const struct method m = p->methods.at[id];
	uint64_t all = 0, so_far = 0, given = 0;

	for (size_t i = m.first; i < m.first + m.lines; i++)
		all += p->self_lines.at[i].samples;
	for (size_t i = m.first; so_far < all; i++) {
		struct self_line *l = &p->self_lines.at[i];

		so_far += l->samples;
		const uint64_t share =
		    (count_prorate(so_far, 2 * MIN(g->repeats, all), all) + 1) / 2 - given;

		if (share > 0)
			add_repeats(f,
			    stacks_child(p->stacks, caller != NONE ? stack_of[caller] : NONE,
				dump_label_at(p, id, l->line)),
			    share);
		given += share;
		l->samples -= (uint32_t)share;
	}
	add_repeats(f, stack_of[g->node], g->repeats - given);
}

static void
add_samples(struct converter *c, struct dump *p, bool by_time)
{
	const bool timed = p->deltas.len == p->samples || p->timestamps.len == p->samples,
		   by_clock = text_listed("cpu|wall", buf_text(&p->mode), text_equal);
	const struct thread_info info = {
		.unit = by_time ? "us" : "samples",
		.kind = TEXT_IS(buf_text(&p->mode), "object") ? TEXT("alloc_objects")
							      : buf_text(&p->mode),
		.anonymous = true,
		.in_order = true,
		.interval = by_clock && !timed ? (uint64_t)MAX(p->interval, 0) : 0,
		.irregular = !by_clock,
		.states_summary = !timed,
		.summary.samples = p->samples,
	};
	struct folding f = { c, p, converter_thread(c, &info), by_time, .timed = timed };
	uint32_t *stack_of = stacks_copy(c->stacks, &p->tree, p->label_of.at);

	for (size_t i = 0; i < p->groups.len && f.timeline != NULL; i++) {
		const struct group *g = &p->groups.at[i];

		if (p->raw_lines.len > 0)
			add_repeats(&f, take_raw_lines(&f, g->node), g->repeats);
		else if (c->lines && g->node != NONE)
			share_self_lines(&f, g, stack_of);
		else
			add_repeats(&f, g->node != NONE ? stack_of[g->node] : NONE, g->repeats);
	}
	free(f.ids.at);
	free(stack_of);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	const bool by_time = *(const bool *)settings;
	struct dump p = {
		.stacks = c->stacks, .keep_times = by_time || c->wants_times, .keep_lines = c->lines
	};
	struct json j;

	if (bytes_starts(input, TEXT(MARSHAL_MAGIC)))
		die("%s: this is a Marshal dump; make JSON of it with stackprof --json", c->file);
	json_open(&j, input);
	dump_read(&p, &j);
	json_close(&j);
	check(&p, c->file, by_time);
	add_samples(c, &p, by_time);
	dump_free(&p);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	bool by_time = false;

	return converter_main(&type, &by_time, argc, argv);
}
