#include "cmd/gecko2folded/weigh.h"

#include "common/convert/timeline.h"

bool
weigh_is_possible(const struct thread *t, enum weight weight)
{
	if (weight >= WEIGHT_JS_ALLOC)
		return t->allocations.name != NULL;
	if (weight != WEIGHT_CPU)
		return true;
	for (size_t row = 0; row < t->samples.columns[COL_CPU].len; row++)
		if (!isnan(table_cell(&t->samples, COL_CPU, row)))
			return true;
	return false;
}

static bool
is_tracing(const struct table *t)
{
	return TEXT_IS(buf_text(&t->weight_type), "tracing-ms");
}

const char *
weigh_unit(const struct thread *t, const struct view *v, enum weight weight)
{
	const enum cpu_unit cpu = v->process->cpu_unit;

	if (weight == WEIGHT_CPU)
		return cpu == CPU_NS || cpu == CPU_US ? "us" : "cycles";
	if (weight == WEIGHT_TIME || (weight == WEIGHT_SAMPLES && is_tracing(&t->samples)))
		return "us";
	return weight != WEIGHT_SAMPLES || TEXT_IS(buf_text(&t->samples.weight_type), "bytes")
	    ? "bytes"
	    : "samples";
}

static void
clear(struct stack_weights *sums)
{
	while (sums->len > 0)
		sums->slot_of[sums->at[--sums->len].stack] = NONE;
}

/* A null stack counts nowhere. */
static inline void
add(struct stack_weights *sums, const struct view *v, const struct table *t, size_t row,
    struct count weight)
{
	const uint32_t stack = table_index(t, COL_STACK, row, v->stacks->len);

	if (stack == NONE)
		return;
	if (sums->slot_of[stack] == NONE) {
		sums->slot_of[stack] = (uint32_t)sums->len;
		VEC_PUSH(*sums, (struct stack_weight){ .stack = stack });
	}
	if (!count_add(&sums->at[sums->slot_of[stack]].count, weight))
		die("%s: " LINE_SUM_TOO_LARGE, t->file);
}

static void
add_own_weights(
    struct stack_weights *sums, const struct view *v, const struct table *t, bool allocations)
{
	const int shift = !allocations && is_tracing(t) ? 3 : 0;
	const char *next = t->weights.at;

	for (size_t row = 0; row < t->len; row++) {
		struct count weight = count_of(1);

		if (t->weighted) {
			const struct text number = text_of(next);
			const enum count_syntax syntax = count_parse(number, shift, &weight);

			next += number.len + 1;
			if (syntax == COUNT_TOO_LARGE)
				die("%s: row %zu of %s: the weight %s is past the limit of " COUNT_LIMIT,
				    t->file, row, t->name, QUOTE(number));
			/* Among allocations, a negative weight is a free. */
			if (syntax == COUNT_NEGATIVE && allocations)
				continue;
			if (syntax == COUNT_NEGATIVE && !count_is_zero(weight))
				die("%s: row %zu of %s has a negative weight, as in a saved comparison; convert the two profiles, and use folddiff",
				    t->file, row, t->name);
		}
		add(sums, v, t, row, weight);
	}
}

/* The running total is what gets rounded, so that many small deltas do not vanish. */
static void
add_cpu(struct stack_weights *sums, const struct view *v, const struct table *t)
{
	const uint64_t divisor = v->process->cpu_unit == CPU_NS ? 1000 : 1;
	uint64_t total = 0, given = 0;

	/* The first row has no sample before it to measure from. */
	for (size_t row = 1; row < t->len; row++) {
		const double delta = table_cell(t, COL_CPU, row);

		if (!(delta > 0) || isnan(table_cell(t, COL_STACK, row)))
			continue;
		if (delta + (double)total > (double)TIME_MAX)
			table_fail(t, COL_CPU, row, "which is out of range");
		total += (uint64_t)(delta + 0.5);
		const uint64_t share = (total + divisor / 2) / divisor - given;
		given += share;
		if (share > 0)
			add(sums, v, t, row, count_of(share));
	}
}

/* Times are rounded to whole microseconds, since most consumers of folded text want integers. */
static void
build_timeline(struct timeline *timeline, const struct table *t, double interval)
{
	const enum column column = table_has(t, COL_TIME) ? COL_TIME : COL_TIME_DELTAS;
	const double first = table_cell(t, column, 0);
	double ms = 0;

	for (size_t row = 0; row < t->len; row++) {
		ms = table_cell(t, column, row) + (column == COL_TIME ? 0 : ms);
		/* Going by way of nanoseconds sheds the error that summing deltas leaves. */
		const double us = floor((floor((ms - first) * 1e6 + 0.5) + 500) / 1000);

		if (!(fabs(us) < (double)TIME_MAX / 1000))
			table_fail(t, column, row, "which is out of range");
		timeline_add(timeline, (int64_t)us * 1000, (uint32_t)row);
	}
	timeline_settle(timeline,
	    interval > 0 && interval < 1e9 ? (uint64_t)(interval * 1000 + 0.5) * 1000 : 0);
}

void
weigh_thread(struct stack_weights *sums, const struct thread *t, const struct view *v,
    enum weight weight, struct thread_summary *summary)
{
	const struct table *samples = &t->samples;
	const bool timed = samples->columns[COL_TIME].len > 0 ||
	    samples->columns[COL_TIME_DELTAS].len > 0 || samples->len == 0;
	struct timeline timeline = { 0 };

	if (timed)
		build_timeline(&timeline, samples, v->process->interval);
	else if (weight == WEIGHT_TIME)
		die("%s: the samples have no times, which -w time needs", samples->file);
	*summary = (struct thread_summary){ samples->len, timeline_duration(&timeline),
		timeline.median, timed };
	/* Other weights ignore the file's own, but a comparison is still no profile. */
	if (weight != WEIGHT_SAMPLES && samples->weighted) {
		clear(sums);
		add_own_weights(sums, v, samples, false);
	}
	clear(sums);
	if (weight == WEIGHT_TIME)
		for (size_t i = 0; i < timeline.len; i++)
			add(sums, v, samples, timeline.at[i].node,
			    microseconds(timeline_gap(&timeline, i)));
	else if (weight == WEIGHT_CPU)
		add_cpu(sums, v, samples);
	else
		add_own_weights(sums, v, weight == WEIGHT_SAMPLES ? samples : &t->allocations,
		    weight != WEIGHT_SAMPLES);
	free(timeline.at);
}
