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
	if (by_time && p->deltas.len != p->samples)
		die("%s: %" PRIu64
		    " samples but %zu \"raw_timestamp_deltas\"; -w samples needs no times",
		    file, p->samples, p->deltas.len);
}

static void
add_samples(struct converter *c, const struct profile *p, bool by_time)
{
	const bool timed = p->deltas.len == p->samples;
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
	const int64_t *delta = p->deltas.at;
	int64_t time = 0;

	for (size_t i = 0; i < p->groups.len && t != NULL; i++) {
		const struct group *g = &p->groups.at[i];
		const uint32_t node = g->node != NONE ? stack_of[g->node] : NONE;

		if (!timed && g->repeats > 0)
			timeline_add(t,
			    &(const struct sample){
				node, SAMPLE_UNTIMED, 0, count_of(g->repeats) });
		for (uint64_t k = 0; k < g->repeats && timed; k++, delta++) {
			const int64_t gap = MAX(*delta, 0);

			if (gap > TIME_MAX - time)
				die("%s: the time of sample %td is out of range", c->file,
				    delta - p->deltas.at);
			time += gap;
			timeline_add(t,
			    &(const struct sample){ node, by_time ? SAMPLE_SINCE_LAST : 0, time,
				count_of(by_time ? (uint64_t)gap : 1) });
		}
	}
	free(stack_of);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	const bool by_time = *(const bool *)settings;
	struct profile p = { .stacks = c->stacks, .keep_deltas = by_time || c->wants_times };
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
