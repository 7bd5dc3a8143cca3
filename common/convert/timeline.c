#include "common/convert/timeline.h"

#include <inttypes.h>

#include "common/base/arithmetic.h"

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

static struct count
weight_of(const struct timeline *t, const struct sample *s)
{
	return s->flags & IS_LENGTH && !t->in_nanoseconds ? microseconds(s->weight.whole)
							  : s->weight;
}

static uint32_t
slice_at(struct timeline *t, int64_t time)
{
	struct ledger *l = t->ledger;
	struct buf name = { 0 };

	if (t->slice_end == 0 || time >= t->slice_end + l->window.start) {
		window_name_slice(&l->window, time, &name);
		t->slice = stacks_child(
		    &l->stacks, t->root, stacks_bracketed(&l->stacks, buf_text(&name)));
		t->slice_end = window_next_edge(&l->window, time) - l->window.start;
		free(name.at);
	}
	return t->slice;
}

static inline void
add_weight(struct timeline *t, const struct sample *s)
{
	struct ledger *l = t->ledger;
	const struct count weights[COLUMNS] = { weight_of(t, s) };
	const bool kept = !l->describe_only && (l->keep_idle || !(s->flags & SAMPLE_IDLE));

	if (!count_fits(weights[0]) || !count_add(&t->total, weights[0]) ||
	    (kept && !count_add(&l->total, weights[0])))
		die("%s: " LINE_SUM_TOO_LARGE, l->file);
	t->weighed = true;
	if (s->flags & SAMPLE_IDLE)
		t->idle = count_plus(t->idle, weights[0]);
	if (!kept)
		return;
	const uint32_t prefix = l->window.slice > 0 ? slice_at(t, s->time) : t->root;

	t->has_stacks = true;
	tree_add_to(&l->stacks.tree,
	    prefix == NONE && s->node != NONE ? s->node : stacks_graft(&l->stacks, prefix, s->node),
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
	else if (!span && (t->ledger->describe || s->flags & SAMPLE_SINCE_LAST))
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
	const struct ledger *l = t->ledger;
	const bool timed = !(s->flags & SAMPLE_UNTIMED);

	if (l->window.active && !timed && !t->unwanted)
		die("%s: the samples have no times, which --from, --to and --slice need", l->file);
	if (timed &&
	    (l->window.active || s->flags & SAMPLE_UNTIL_NEXT ||
		(l->describe && !t->info.in_order))) {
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
	const struct window *w = &t->ledger->window;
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
	struct stacks *stacks = &t->ledger->stacks;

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
	const struct window *window = &t->ledger->window;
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
timeline_warn(const struct timeline *t, struct text name, int64_t start)
{
	const struct ledger *l = t->ledger;
	const struct sample *gap = &t->longest_gap;
	const double kept = count_real(l->keep_idle ? t->total : count_minus(t->total, t->idle)),
		     held = count_real(weight_of(t, gap));

	if (t->cut_gaps > 0)
		diag_warn("%s: %s%" PRIu64
			  " long gaps between samples, %.1f ms in all, count as " FRAME_IDLE
			  "; see --max-gap",
		    l->file, t->info.why_gaps != NULL ? t->info.why_gaps : "", t->cut_gaps,
		    (double)t->cut_time / 1e6);
	if (t->summary.interval > 0 &&
	    (double)gap->weight.whole > (double)t->summary.interval * LONG_GAP_MEDIANS &&
	    held * LONG_GAP_PARTS > kept)
		diag_warn(
		    "%s: one gap of %.1f ms, at %.3f s, holds %.0f%% of the thread %s: the process was stopped or blocked there; see --from and --to",
		    l->file, (double)gap->weight.whole / 1e6,
		    (double)(gap->time -
			(gap->flags & SAMPLE_SINCE_LAST ? (int64_t)gap->weight.whole : 0) - start) /
			1e9,
		    held * 100 / kept, QUOTE(name));
}

void
timeline_free(struct timeline *t)
{
	gaps_free(&t->gaps);
	free(t->waiting.at);
}
