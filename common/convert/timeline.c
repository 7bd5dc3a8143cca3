#include "common/convert/timeline.h"
#include "common/base/arithmetic.h"
#include <inttypes.h>

/* A gap gets a warning if it is over 100 medians, and over a twentieth of the weight. */
enum { LONG_GAP_MEDIANS = 100, LONG_GAP_PARTS = 20 };
/* V8 writes some samples a little late. They are moved back so far, which spares a sort. */
enum { LATE_MAX = 64 };
enum { IS_GAP = SAMPLE_UNTIL_NEXT | SAMPLE_SINCE_LAST, IS_LENGTH = IS_GAP | SAMPLE_SPAN };

/* A sample without padding, and with its place in the file, which makes sorting stable. */
struct waiting_sample {
	int64_t time;
	uint64_t whole;
	uint32_t nanos, node, flags, order;
};

struct tallied {
	uint64_t length, tally;
};

static uint64_t
length_at(const struct gaps *g, size_t i)
{
	return (uint64_t)g->lengths.at[i].first << 32 | g->lengths.at[i].second;
}

static void
gaps_add(struct gaps *g, uint64_t length, uint64_t times)
{
	const size_t i = pairs_add(&g->lengths, (uint32_t)(length >> 32), (uint32_t)length);

	VEC_EXTEND(g->tallies, i + 1);
	g->tallies.at[i] += times;
	g->n += times;
}

void
gaps_add_all(struct gaps *g, const struct gaps *more)
{
	for (size_t i = 0; i < more->tallies.len; i++)
		gaps_add(g, length_at(more, i), more->tallies.at[i]);
}

static int
by_length(const void *a, const void *b)
{
	return ORDER(((const struct tallied *)a)->length, ((const struct tallied *)b)->length);
}

uint64_t
gaps_median(const struct gaps *g, uint64_t otherwise)
{
	if (g->n == 0)
		return otherwise;
	struct tallied *all = mem_zeroed(g->tallies.len, sizeof(*all));
	const struct tallied *middle = all;

	for (size_t i = 0; i < g->tallies.len; i++)
		all[i] = (struct tallied){ length_at(g, i), g->tallies.at[i] };
	array_sort(all, g->tallies.len, sizeof(*all), by_length);
	for (uint64_t rank = (g->n - 1) / 2; rank >= middle->tally; middle++)
		rank -= middle->tally;
	const uint64_t median = middle->length;

	free(all);
	return median;
}

void
gaps_free(struct gaps *g)
{
	pairs_free(&g->lengths);
	VEC_FREE(g->tallies);
	g->n = 0;
}

static struct count
weight_of(const struct timeline *t, const struct sample *s)
{
	return s->flags & IS_LENGTH && !t->in_nanoseconds ? microseconds(s->weight.whole)
							  : s->weight;
}

static uint32_t
slice_at(struct timeline *t, int64_t time)
{
	struct result *r = t->result;
	struct buf name = { 0 };

	if (t->slice_end == 0 || time >= t->slice_end + r->window.start) {
		window_name_slice(&r->window, time, &name);
		t->slice = stacks_child(
		    &r->stacks, t->root, stacks_bracketed(&r->stacks, buf_text(&name)));
		t->slice_end = window_next_edge(&r->window, time) - r->window.start;
		free(name.at);
	}
	return t->slice;
}

static inline void
add_weight(struct timeline *t, const struct sample *s)
{
	struct result *r = t->result;
	const struct count weights[COLUMNS] = { weight_of(t, s) };
	const bool kept = !r->describe_only && (r->keep_idle || !(s->flags & SAMPLE_IDLE));

	if (!count_fits(weights[0]) || !count_add(&t->total, weights[0]) ||
	    (kept && !count_add(&r->total, weights[0])))
		die("%s: " LINE_SUM_TOO_LARGE, r->file);
	t->weighed = true;
	if (s->flags & SAMPLE_IDLE)
		t->idle = count_plus(t->idle, weights[0]);
	if (!kept)
		return;
	const uint32_t prefix = r->window.slice > 0 ? slice_at(t, s->time) : t->root;

	t->has_stacks = true;
	tree_add_to(&r->stacks.tree,
	    prefix == NONE && s->node != NONE ? s->node : stacks_graft(&r->stacks, prefix, s->node),
	    weights);
	/* What the first sample waited for is start-up, and no gap. */
	if (s->flags & IS_GAP && (s->flags & SAMPLE_UNTIL_NEXT || t->summary.samples > 1) &&
	    s->weight.whole > t->longest_gap.weight.whole)
		t->longest_gap = *s;
}

static void
note_time(struct timeline *t, const struct sample *s)
{
	const bool span = (s->flags & SAMPLE_SPAN) != 0;

	t->summary.samples += s->flags & SAMPLE_BATCH ? s->weight.whole : !span;
	t->untimed |= (s->flags & SAMPLE_UNTIMED) != 0;
	if (t->untimed)
		return;
	if (!t->started)
		t->first = t->last = s->time;
	else if (!span && (t->result->describe || s->flags & SAMPLE_SINCE_LAST))
		gaps_add(&t->gaps, (uint64_t)MAX(s->time - t->last, 0), 1);
	t->started = true;
	t->last = MAX(t->last, s->time + (span ? (int64_t)s->weight.whole : 0));
}

static inline void
count_sample(struct timeline *t, const struct sample *s)
{
	if (!(s->flags & SAMPLE_EVENT))
		note_time(t, s);
	if (!(s->flags & SAMPLE_BLANK))
		add_weight(t, s);
}

void
timeline_add(struct timeline *t, const struct sample *s)
{
	const struct result *r = t->result;
	const bool timed = !(s->flags & SAMPLE_UNTIMED);

	if (r->window.active && !timed && !t->unwanted)
		die("%s: the samples have no times, which --from, --to and --slice need", r->file);
	if (timed &&
	    (r->window.active || s->flags & SAMPLE_UNTIL_NEXT ||
		(r->describe && !t->info.in_order))) {
		const struct waiting_sample w = { s->time, s->weight.whole, s->weight.nanos,
			s->node, s->flags, (uint32_t)t->waiting.len };
		size_t i = t->waiting.len;

		VEC_PUSH(t->waiting, w);
		for (; i > 0 && s->time < t->waiting.at[i - 1].time && !t->disordered; i--) {
			t->waiting.at[i] = t->waiting.at[i - 1];
			t->waiting.at[i - 1] = w;
			t->disordered = t->waiting.len - i > LATE_MAX;
		}
	} else if (!t->unwanted) {
		count_sample(t, s);
	}
}

static int
by_time(const void *left, const void *right)
{
	const struct waiting_sample *a = left, *b = right;

	return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->order, b->order);
}

void
timeline_settle(struct timeline *t, struct extent *file)
{
	struct waiting_sample *previous = NULL;
	struct gaps gaps = { 0 };

	if (t->waiting.len == 0) {
		file->first = t->started ? MIN(file->first, t->first) : file->first;
		return;
	}
	if (t->disordered)
		VEC_SORT(t->waiting, by_time);
	int64_t last = t->waiting.at[0].time;

	for (struct waiting_sample *s = t->waiting.at; s <= &VEC_LAST(t->waiting); s++) {
		last = MAX(last, s->time + (s->flags & SAMPLE_SPAN ? (int64_t)s->whole : 0));
		if (s->flags & (SAMPLE_EVENT | SAMPLE_SPAN))
			continue;
		if (previous != NULL)
			gaps_add(&gaps, (uint64_t)(s->time - previous->time), 1);
		if (previous != NULL && previous->flags & SAMPLE_UNTIL_NEXT)
			previous->whole = (uint64_t)(s->time - previous->time);
		previous = s;
	}
	t->median = gaps_median(&gaps, t->median);
	gaps_free(&gaps);
	if (previous != NULL && previous->flags & SAMPLE_UNTIL_NEXT)
		previous->whole = t->median;
	file->first = MIN(file->first, t->waiting.at[0].time);
	file->last = MAX(file->last, last);
	/* Unless a span ends the thread, its last sample has to lie inside the file. */
	file->end = MAX(
	    file->end, last + (last == VEC_LAST(t->waiting).time ? (int64_t)MAX(t->median, 1) : 0));
}

static void
count_span(struct timeline *t, struct sample s)
{
	const struct window *w = &t->result->window;
	const int64_t end = MIN(s.time + (int64_t)s.weight.whole, w->to);

	for (s.time = MAX(s.time, w->from); s.time < end; s.time += (int64_t)s.weight.whole) {
		s.weight = count_of((uint64_t)(MIN(window_next_edge(w, s.time), end) - s.time));
		count_sample(t, &s);
	}
}

/* Past the limit, a gap is one median of the sample's stack, and then idle. */
static void
count_gap(struct timeline *t, struct sample s, uint64_t limit)
{
	struct stacks *stacks = &t->result->stacks;

	if (s.weight.whole > limit) {
		const struct sample rest = { stacks_idle(stacks), SAMPLE_IDLE | SAMPLE_SPAN, s.time,
			count_of(s.weight.whole - t->median) };

		add_weight(t, &rest);
		t->cut_time += rest.weight.whole;
		t->cut_gaps++;
		s.weight.whole = t->median;
	}
	count_sample(t, &s);
}

static void
count_waiting(struct timeline *t)
{
	const struct window *window = &t->result->window;
	struct count limit = t->info.max_gap;

	if (t->median == 0 || count_is_zero(limit) || !count_multiply(&limit, t->median))
		limit.whole = UINT64_MAX;
	for (size_t i = 0; i < t->waiting.len; i++) {
		const struct waiting_sample *w = &t->waiting.at[i];
		const struct sample s = { w->node, w->flags, w->time, { w->whole, w->nanos } };

		if (s.flags & SAMPLE_SPAN)
			count_span(t, s);
		else if (s.time >= window->from && s.time < window->to)
			count_gap(t, s,
			    s.flags & SAMPLE_UNTIL_NEXT ? MAX(limit.whole, t->median) : UINT64_MAX);
	}
	VEC_FREE(t->waiting);
}

void
timeline_finish(struct timeline *t)
{
	count_waiting(t);
	t->summary.timed = !t->untimed;
	t->summary.interval = t->summary.samples > 0 ? gaps_median(&t->gaps, t->median) : 0;
	t->summary.duration = (uint64_t)(t->last - t->first) + t->summary.interval;
	if (t->info.states_summary)
		t->summary = t->info.summary;
}

void
timeline_warn(const struct timeline *t, int64_t start)
{
	const struct result *r = t->result;
	const struct sample *gap = &t->longest_gap;
	const double kept = count_real(r->keep_idle ? t->total : count_minus(t->total, t->idle)),
		     held = count_real(weight_of(t, gap));

	if (t->cut_gaps > 0)
		diag_warn("%s: %s%" PRIu64
			  " long gaps between samples, %.1f ms in all, count as " FRAME_IDLE
			  "; see --max-gap",
		    r->file, t->info.why_gaps != NULL ? t->info.why_gaps : "", t->cut_gaps,
		    (double)t->cut_time / 1e6);
	if (t->summary.interval > 0 &&
	    (double)gap->weight.whole > (double)t->summary.interval * LONG_GAP_MEDIANS &&
	    held * LONG_GAP_PARTS > kept)
		diag_warn(
		    "%s: one gap of %.1f ms, at %.3f s, holds %.0f%% of the thread %s: the process was stopped or blocked there; see --from and --to",
		    r->file, (double)gap->weight.whole / 1e6,
		    (double)(gap->time -
			(gap->flags & SAMPLE_SINCE_LAST ? (int64_t)gap->weight.whole : 0) - start) /
			1e9,
		    held * 100 / kept, QUOTE(buf_text(&t->name)));
}

void
timeline_free(struct timeline *t)
{
	gaps_free(&t->gaps);
	free(t->waiting.at);
	free(t->name.at);
	free(t->kind.at);
}
