#include "cmd/gecko2folded/weigh.h"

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

static bool
is_in_order(const struct table *t)
{
	const struct cells *times = &t->columns[COL_TIME], *deltas = &t->columns[COL_TIME_DELTAS];
	bool ordered = true;

	for (size_t row = 1; row < times->len; row++)
		ordered &= times->at[row] >= times->at[row - 1];
	for (size_t row = 1; row < deltas->len; row++)
		ordered &= deltas->at[row] >= 0;
	return ordered;
}

struct thread_info
weigh_describe(const struct weighing *w)
{
	const struct process *process = w->view->process;
	const struct table *samples = &w->thread->samples;
	struct thread_info info = {
		.unit = "samples", .kind = TEXT("time"), .in_order = is_in_order(samples)
	};

	if (process->interval > 0 && process->interval < 1e9)
		info.lone_gap = (uint64_t)(process->interval * 1000 + 0.5) * 1000;
	if (w->weight == WEIGHT_CPU) {
		info.unit =
		    process->cpu_unit == CPU_NS || process->cpu_unit == CPU_US ? "us" : "cycles";
		info.kind = info.unit[0] == 'u' ? TEXT("cpu") : TEXT("cycles");
	} else if (w->weight == WEIGHT_TIME ||
	    (w->weight == WEIGHT_SAMPLES && is_tracing(samples))) {
		info.unit = "us";
	} else if (w->weight != WEIGHT_SAMPLES ||
	    TEXT_IS(buf_text(&samples->weight_type), "bytes")) {
		info.unit = "bytes";
		info.kind = w->weight != WEIGHT_SAMPLES ? TEXT("alloc_space") : TEXT("");
	}
	return info;
}

/* A walk through the rows of samples or allocations. */
struct cursor {
	const struct table *table;
	size_t row;
	const char *weight;  /* The row's own, if the table has them. */
	double ms, first_ms; /* The times of this row and of the first. */
	uint64_t cpu, cpu_given;
};

static bool
has_times(const struct weighing *w, const struct table *t)
{
	return !w->view->process->times_are_bytes &&
	    (t->columns[COL_TIME].len > 0 || t->columns[COL_TIME_DELTAS].len > 0);
}

/* Going by way of nanoseconds sheds the error that summing deltas leaves. */
static double
whole_microseconds(double ms)
{
	return floor((floor(ms * 1e6 + 0.5) + 500) / 1000);
}

/* Times are rounded to whole microseconds, since most consumers of folded text want integers. */
static void
take_time(const struct weighing *w, struct cursor *c, struct sample *s)
{
	const enum column column = table_has(c->table, COL_TIME) ? COL_TIME : COL_TIME_DELTAS;

	c->ms = table_cell(c->table, column, c->row) + (column == COL_TIME ? 0 : c->ms);
	if (isnan(c->first_ms))
		c->first_ms = c->ms;
	const double us = whole_microseconds(c->ms - c->first_ms),
		     first = whole_microseconds(w->start + c->first_ms);

	if (isnan(c->ms) && w->weight != WEIGHT_TIME)
		s->flags |= SAMPLE_UNTIMED;
	else if (fabs(us) < (double)TIME_MAX / 1000 && fabs(first) < 2.0 * (double)TIME_MAX / 1000)
		s->time = ((int64_t)first + (int64_t)us) * 1000;
	else
		table_fail(c->table, column, c->row, "which is out of range");
}

/* Returns false for a free, which is a negative weight among allocations. */
static bool
take_own_weight(struct cursor *c, bool allocations, struct count *weight)
{
	const struct table *t = c->table;
	const struct text number = text_of(c->weight);
	const enum count_syntax syntax =
	    count_parse(number, !allocations && is_tracing(t) ? 3 : 0, weight);

	c->weight += number.len + 1;
	if (syntax == COUNT_TOO_LARGE)
		die("%s: row %zu of %s: the weight %s is past the limit of " COUNT_LIMIT, t->file,
		    c->row, t->name, QUOTE(number));
	if (syntax == COUNT_NEGATIVE && !allocations && !count_is_zero(*weight))
		die("%s: row %zu of %s has a negative weight, as in a saved comparison; convert the two profiles, and use folddiff",
		    t->file, c->row, t->name);
	return syntax != COUNT_NEGATIVE || !allocations;
}

/* The running total is what gets rounded, so that many small deltas do not vanish. */
static uint64_t
take_cpu(const struct weighing *w, struct cursor *c)
{
	const uint64_t divisor = w->view->process->cpu_unit == CPU_NS ? 1000 : 1,
		       before = c->cpu_given;
	const double delta = table_cell(c->table, COL_CPU, c->row);

	/* The first row has no sample before it to measure from. */
	if (c->row == 0 || !(delta > 0))
		return 0;
	if (delta + (double)c->cpu > (double)TIME_MAX)
		table_fail(c->table, COL_CPU, c->row, "which is out of range");
	c->cpu += (uint64_t)(delta + 0.5);
	c->cpu_given = (c->cpu + divisor / 2) / divisor;
	return c->cpu_given - before;
}

static void
add_rows(const struct weighing *w, const struct table *t, bool allocations)
{
	struct cursor c = { .table = t, .weight = t->weights.at, .first_ms = (double)NAN };
	const bool timed = has_times(w, t);
	struct sample placed = { .node = NONE };
	uint32_t placed_stack = NONE;

	for (; c.row < t->len; c.row++) {
		const uint32_t stack = table_index(t, COL_STACK, c.row, w->view->stacks->len);
		struct sample s = {
			.node = NONE, .flags = allocations ? SAMPLE_EVENT : 0, .weight = count_of(1)
		};
		/*
		 * A null stack counts nowhere. Other weights ignore the file's own, once it is
		 * checked.
		 */
		bool counts = (!t->weighted || take_own_weight(&c, allocations, &s.weight)) &&
		    stack != NONE && allocations == (w->weight >= WEIGHT_JS_ALLOC);

		if (timed)
			take_time(w, &c, &s);
		else
			s.flags |= SAMPLE_UNTIMED;
		if (w->weight == WEIGHT_TIME)
			s.flags |= SAMPLE_UNTIL_NEXT;
		if (w->weight == WEIGHT_CPU && counts) {
			s.weight = count_of(take_cpu(w, &c));
			counts = s.weight.whole > 0;
		}
		/* A thread that waits has the same stack for most of its rows. */
		if (counts && stack != placed_stack) {
			placed = w->place(w->context, stack);
			placed_stack = stack;
		}
		s.node = placed.node;
		s.flags |= counts ? placed.flags : SAMPLE_BLANK;
		timeline_add(w->timeline, &s);
	}
}

void
weigh_thread(const struct weighing *w)
{
	const struct table *samples = &w->thread->samples;

	if (w->weight == WEIGHT_TIME && samples->len > 0 && !has_times(w, samples))
		die("%s: the samples have %s, which -w time needs", samples->file,
		    w->view->process->times_are_bytes ? "offsets in bytes and no times"
						      : "no times");
	add_rows(w, samples, false);
	add_rows(w, &w->thread->allocations, true);
}
