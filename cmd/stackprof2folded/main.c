/* stackprof2folded: converts the profiles of stackprof, for Ruby. */
#include <inttypes.h>

#include "cmd/stackprof2folded/profile.h"
#include "common/convert/converter.h"

#define MARSHAL_MAGIC "\x04\x08"

static const char *const weight_names[] = { "samples", "time", NULL };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "WEIGHT", "what a sample counts for (default samples)", weight_names },
	{ 0 },
};

static const struct tool tool = {
	.name = "stackprof2folded",
	.operands = "[FILE]...",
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
is_cpu(const struct profile *p)
{
	return TEXT_IS(buf_text(&p->mode), "cpu");
}

static void
check(const struct profile *p, const char *file, bool by_time)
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
time_of(struct converter *c, const struct profile *p, size_t sample, uint64_t *clock)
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

static void
add_samples(struct converter *c, const struct profile *p, bool by_time)
{
	const bool timed = p->deltas.len == p->samples || p->timestamps.len == p->samples;
	const struct thread_info info = {
		.unit = by_time ? "us" : "samples",
		.kind = TEXT_IS(buf_text(&p->mode), "object") ? TEXT("alloc_objects")
							      : buf_text(&p->mode),
		.anonymous = true,
		.in_order = true,
		.states_summary = !timed,
		.summary.samples = p->samples,
	};
	struct timeline *t = converter_thread(c, &info);
	uint32_t *stack_of = stacks_copy(c->stacks, &p->tree, p->label_of.at);
	const struct count each =
	    by_time ? microseconds((uint64_t)MAX(p->interval, 0)) : count_of(1);
	uint64_t clock = 0;

	for (size_t i = 0, sample = 0; i < p->groups.len && t != NULL; i++) {
		const struct group *g = &p->groups.at[i];
		struct sample s = { g->node != NONE ? stack_of[g->node] : NONE,
			timed ? 0 : SAMPLE_UNTIMED, 0, each };

		if (!timed && !count_multiply(&s.weight, g->repeats))
			die("%s: " LINE_SUM_TOO_LARGE, c->file);
		if (!timed && g->repeats > 0)
			timeline_add(t, &s);
		for (uint64_t k = 0; k < g->repeats && timed; k++, sample++) {
			s.time = time_of(c, p, sample, &clock);
			if (by_time && !is_cpu(p)) {
				s.flags = SAMPLE_SINCE_LAST;
				s.weight = count_of((uint64_t)MAX(p->deltas.at[sample], 0));
			}
			timeline_add(t, &s);
		}
	}
	free(stack_of);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	const bool by_time = *(const bool *)settings;
	struct profile p = { .stacks = c->stacks, .keep_times = by_time || c->wants_times };
	struct json j;

	if (bytes_starts(input, TEXT(MARSHAL_MAGIC)))
		die("%s: this is a Marshal dump; make JSON of it with stackprof --json", c->file);
	json_open(&j, input);
	profile_read(&p, &j);
	json_close(&j);
	check(&p, c->file, by_time);
	add_samples(c, &p, by_time);
	profile_free(&p);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, NULL };
	bool by_time = false;

	return converter_main(&type, &by_time, argc, argv);
}
