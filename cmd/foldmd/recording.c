#include "cmd/foldmd/recording.h"

#include <math.h>

#include "cmd/foldmd/cells.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"
#include "common/report/verdict.h"

/* A total of this many times the duration is that of several threads. */
#define OVERFULL 1.25

enum measure {
	MEASURE_OTHER,
	MEASURE_TIME,
	MEASURE_CPU,
	MEASURE_HEAP,
	MEASURE_LIVE,
	MEASURE_ALLOCATED
};

static const struct {
	const char *kinds, *title, *meaning;
} measures[] = {
	{ "", "Profile", "" },
	{ "time|wall", "Time profile", "" },
	{ "cpu", "CPU profile", "" },
	{ "heap", "Heap profile",
	    "Memory counts against the function that allocated it, and only if it was still live at the end, unless the profiler was told to keep what was freed." },
	{ "inuse_space|inuse_objects", "Heap profile",
	    "Memory counts against the function that allocated it, and only if it was still live." },
	{ "alloc_space|alloc_objects", "Allocation profile",
	    "Every allocation counts, whether or not it was freed later." },
};

/* A side that names no kind agrees with the other. */
static struct text
kind_of(const struct report *r)
{
	const struct text before = text_of(r->header->sides[BEFORE].kind),
			  after = text_of(r->header->sides[AFTER].kind);

	return before.len == 0                            ? after
	    : after.len == 0 || text_equal(before, after) ? before
							  : TEXT("");
}

static enum measure
measure_of(const struct report *r)
{
	for (enum measure m = MEASURE_TIME; m < LENGTH(measures); m++)
		if (text_listed(measures[m].kinds, kind_of(r), text_equal))
			return m;
	return MEASURE_OTHER;
}

bool
recording_is_memory(const struct report *r)
{
	return measure_of(r) >= MEASURE_HEAP;
}

void
recording_title(struct buf *out, const struct report *r)
{
	const bool bytes = measure_of(r) == MEASURE_OTHER && r->header->unit == UNIT_BYTES;

	buf_add_string(
	    out, bytes && kind_of(r).len == 0 ? "Memory profile" : measures[measure_of(r)].title);
	buf_add_string(out, r->diff ? " comparison" : "");
}

/* Says what a bare number counts. */
static void
add_unit(struct buf *out, const struct report *r)
{
	if (r->header->unit == UNIT_SAMPLES)
		buf_add_string(out, " samples");
	else if (text_ends(kind_of(r), TEXT("_objects")))
		buf_add_string(out, " objects");
	if (measure_of(r) == MEASURE_OTHER && kind_of(r).len > 0) {
		buf_add_string(out, " (");
		escape_code(out, kind_of(r), SIZE_MAX, false);
		buf_add_byte(out, ')');
	}
}

static void
add_change_of_total(struct buf *out, const struct report *r)
{
	const struct count *total = r->sums->total;

	cells_before_and_after(out, r, total);
	add_unit(out, r);
	buf_add_string(out, ": **");
	cells_change(out, r, total);
	buf_add_string(out, " (");
	cells_relative_change(out, r, total);
	buf_add_string(out, ")**");
	if (r->comparison->has_ignored)
		buf_add_string(out, ", without the ignored stacks");
	if (!r->has_base)
		buf_printf(
		    out, ". The %s column was read as before", r->swapped ? "second" : "first");
	else if (r->sums->profile->runs.len > COLUMNS)
		buf_printf(out, ", as the mean of %zu base and %zu new runs",
		    r->sums->profile->n[BEFORE], r->sums->profile->n[AFTER]);
}

void
recording_total(struct buf *out, const struct report *r)
{
	const struct tally *tally = &r->sums->tallies[VIEW_FUNCTIONS];
	size_t functions = 0;

	for (size_t key = 0; key < tally->len; key++)
		functions += has_weight(tally->at[key].total);
	if (tally->len == 0) {
		buf_add_string(out,
		    r->diff ? "Both profiles are empty: they have no stacks.\n"
			    : "The profile is empty: it has no stacks.\n");
		return;
	}
	if (r->changes.verdict != VERDICT_NONE) {
		buf_printf(out, "**Verdict: %s.** ", verdict_names[r->changes.verdict]);
		verdict_add_meaning(out, &r->changes);
		buf_add_string(out, "\n\n");
	}
	buf_add_string(out, "Total ");
	if (r->diff) {
		add_change_of_total(out, r);
	} else {
		buf_add_string(out, "**");
		cells_weight(out, r, r->sums->total[0]);
		buf_add_string(out, "**");
		add_unit(out, r);
		buf_add_string(out,
		    recording_is_memory(r) && r->header->unit != UNIT_SAMPLES ? " allocated in "
									      : " in ");
		number_things(out, functions, report_subject(r, false), report_subject(r, true));
		if (r->files > 1)
			buf_printf(out, ", summed over %zu files", r->files);
	}
	buf_add_string(out, ".\n");
	if (r->diff && !isinf(r->changes.total.high)) {
		verdict_add_interval(out, &r->changes);
		buf_add_byte(out, '\n');
	}
}

static bool
has_figure(const struct header_side *s, enum figure figure)
{
	return s->has[figure] && !count_is_zero(s->figure[figure]);
}

static size_t
files_of(const struct report *r, size_t side)
{
	return r->has_base ? r->sums->profile->n[side] : r->files;
}

/* A format without threads says it has one, but its time may not fit in its duration. */
static bool
has_many_threads(const struct report *r, size_t side)
{
	const struct header_side *s = &r->header->sides[side];

	if (has_figure(s, FIGURE_THREADS) && s->figure[FIGURE_THREADS].whole > 1)
		return true;
	const double microseconds = r->header->unit == UNIT_SAMPLES
	    ? count_real(s->figure[FIGURE_INTERVAL_US])
	    : unit_microseconds(r->header->unit);

	return has_figure(s, FIGURE_DURATION_US) &&
	    count_real(r->sums->total[side]) * microseconds > OVERFULL *
		count_real(s->figure[FIGURE_DURATION_US]) * (double)(r->has_base ? 1 : r->files);
}

static struct buf *
next_item(struct buf *list)
{
	buf_add_string(list, list->len > 0 ? ", " : "");
	return list;
}

static void
add_idle(struct buf *list, const struct report *r, size_t side)
{
	const struct count idle = r->header->sides[side].figure[FIGURE_IDLE];
	struct count whole = r->sums->total[side];

	if (!count_add(&whole, idle))
		return;
	cells_percent(next_item(list), r, idle, whole);
	buf_add_string(list, " idle (left out)");
}

static void
describe_side(struct buf *out, const struct report *r, size_t side, const char *label)
{
	const struct header_side *s = &r->header->sides[side];
	const size_t files = files_of(r, side);
	struct buf list = { 0 };

	if (has_figure(s, FIGURE_DURATION_US)) {
		buf_add_string(&list, files > 1 ? "up to " : "");
		number_weight(&list, s->figure[FIGURE_DURATION_US], UNIT_US);
		buf_add_string(&list, files > 1 ? " a file" : "");
	}
	if (s->has[FIGURE_SAMPLES])
		number_things(
		    next_item(&list), s->figure[FIGURE_SAMPLES].whole, "sample", "samples");
	/* The interval is in elapsed time, which is not what paces a CPU's timer or an event. */
	if (has_figure(s, FIGURE_INTERVAL_US) && measure_of(r) == MEASURE_TIME) {
		buf_add_string(next_item(&list), "one every ");
		number_weight(&list, s->figure[FIGURE_INTERVAL_US], UNIT_US);
	}
	if (has_figure(s, FIGURE_THREADS) &&
	    (s->figure[FIGURE_THREADS].whole > 1 ||
		(has_figure(s, FIGURE_DURATION_US) && files == 1 && !has_many_threads(r, side))))
		number_things(
		    next_item(&list), s->figure[FIGURE_THREADS].whole, "thread", "threads");
	if (has_figure(s, FIGURE_IDLE))
		add_idle(&list, r, side);
	if (list.len > 0)
		buf_printf(out, "%s: %s.\n", label, buf_string(&list));
	free(list.at);
}

void
recording_plan(struct report *r, struct section s)
{
	const enum measure measure = measure_of(r);
	bool summed = r->files > 1 && !r->has_base;

	describe_side(&s.text, r, BEFORE, r->diff ? "Recorded before" : "Recorded");
	if (r->diff)
		describe_side(&s.text, r, AFTER, "Recorded after");
	for (size_t side = 0; side < COLUMNS; side++)
		summed |= has_many_threads(r, side);
	if (summed && (measure == MEASURE_TIME || measure == MEASURE_CPU))
		buf_add_string(
		    &s.text, "Time is summed over the threads: it is not elapsed time.\n");
	else if (recording_is_memory(r))
		buf_printf(&s.text, "%s\n", measures[measure].meaning);
	report_add_text(r, s);
}
