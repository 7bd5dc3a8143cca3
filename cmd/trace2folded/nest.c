#include "cmd/trace2folded/nest.h"

#include "common/convert/open_spans.h"

/* A writer that truncates a start and a length apart is out by this much, in nanoseconds. */
enum { MICROSECOND = 1000, SLACK = MICROSECOND };

/* An end looks no further down the open spans for its name, which bounds the work. */
enum { SEARCH_MAX = 256 };

struct nesting {
	struct open_spans open; /* Their tags are their places among the spans. */
	const struct span *spans;
	VEC(uint64_t) ends;        /* Of the open spans, as they have been cut. */
	const struct span *merged; /* The last of that kind. */
	struct repairs *repairs;
};

static uint64_t
rounded(uint64_t time)
{
	return (time + MICROSECOND / 2) / MICROSECOND * MICROSECOND;
}

static int
by_time(const void *left, const void *right)
{
	const struct edge *a = left, *b = right;

	return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->order, b->order);
}

/* Of two spans with the same times, the one that the file ends later is the parent. */
static int
parents_first(const void *left, const void *right)
{
	const struct span *a = left, *b = right;

	if (rounded(a->start) != rounded(b->start))
		return ORDER(a->start, b->start);
	if (rounded(a->end) != rounded(b->end))
		return ORDER(b->end, a->end);
	if (a->end - a->start != b->end - b->start)
		return ORDER(b->end - b->start, a->end - a->start);
	return ORDER(b->order, a->order);
}

/* An E ends the innermost B of its name, or else the innermost. */
static size_t
find_begin(const struct edge *open, size_t n, uint32_t name)
{
	for (size_t i = n; i-- > 0 && n - i <= SEARCH_MAX;)
		if (open[i].name == name)
			return i;
	return n - 1;
}

static void
add_unended(struct thread *t, uint64_t start, uint32_t label, size_t depth, struct repairs *repairs)
{
	VEC_PUSH(t->spans,
	    (struct span){
		start, t->end, label, (SPAN_ORDER_MAX - depth) & SPAN_ORDER_MAX, SPAN_UNENDED });
	repairs->left_open++;
}

/* The open ones gather at the start of the edges. */
static void
pair_edges(struct thread *t, struct repairs *repairs)
{
	size_t open = 0;

	VEC_SORT(t->edges, by_time);
	for (size_t i = 0; i < t->edges.len; i++) {
		const struct edge edge = t->edges.at[i];

		if (edge.label != NONE) {
			t->edges.at[open++] = edge;
		} else if (open == 0) {
			repairs->not_open++;
		} else {
			const size_t found = find_begin(t->edges.at, open--, edge.name);
			struct edge *begin = &t->edges.at[found];

			VEC_PUSH(t->spans,
			    (struct span){ begin->time, edge.time, begin->label,
				edge.order & SPAN_ORDER_MAX, SPAN_PLAIN });
			memmove(begin, begin + 1, (open - found) * sizeof(*begin));
		}
	}
	for (size_t i = 0; i < open; i++)
		add_unended(t, t->edges.at[i].time, t->edges.at[i].label, i, repairs);
	for (size_t i = 0; i < t->includes.len; i++)
		add_unended(t, t->includes.at[i].start, t->includes.at[i].label, i, repairs);
}

static void
weigh_until(struct open_spans *s, uint64_t time)
{
	if (!open_spans_advance(s, count_of(time)))
		die("%s: the spans are over 36 years apart", s->converter->file);
}

static const struct span *
innermost(const struct nesting *n)
{
	return &n->spans[VEC_LAST(n->open.open).tag];
}

/* Merged spans get the time in which no other is open, besides those that hold them whole. */
static void
advance(struct nesting *n, uint64_t time)
{
	const struct span *m = n->merged;

	if (m != NULL && n->open.position.whole < m->end &&
	    (n->ends.len == 0 || (innermost(n) < m && VEC_LAST(n->ends) >= m->end))) {
		open_spans_push(&n->open, m->label, NONE);
		weigh_until(&n->open, MIN(time, m->end));
		n->open.open.len--;
	}
	weigh_until(&n->open, time);
}

static void
close_innermost(struct nesting *n, uint64_t time)
{
	advance(n, time);
	n->open.open.len--;
	n->ends.len--;
}

/* Of two spans that cross, the shorter gives way, unless the kinds decide. */
static bool
gives_way(const struct span *open, const struct span *next)
{
	if (open->kind == SPAN_HEADER || next->kind != SPAN_PLAIN)
		return open->kind != SPAN_HEADER && next->kind == SPAN_HEADER;
	return next->end > open->end + SLACK && next->end - next->start > open->end - open->start;
}

/* Tallies what a span loses, unless that is to be expected of the kinds. */
static void
note_cut(struct nesting *n, const struct span *open, const struct span *next, uint64_t lost)
{
	if (lost <= SLACK || open->kind == SPAN_HEADER || next->kind != SPAN_PLAIN)
		return;
	n->repairs->cut++;
	n->repairs->cut_time += lost / MICROSECOND;
}

/* Closes the open spans that are no parents of the next, and returns when that one is to end. */
static uint64_t
make_room(struct nesting *n, struct span *next)
{
	while (n->ends.len > 0) {
		const struct span *open = innermost(n);
		const uint64_t end = VEC_LAST(n->ends);

		if (end <= next->start || (end + SLACK < next->end && end <= next->start + SLACK)) {
			close_innermost(n, next->kind == SPAN_HEADER ? MIN(end, next->start) : end);
		} else if (end < next->end && gives_way(open, next)) {
			note_cut(n, open, next, end - next->start);
			close_innermost(n, next->start);
		} else {
			note_cut(n, open, next, next->end - MIN(next->end, end));
			/* What is cut along with a header is no fault either. */
			if (open->kind == SPAN_HEADER && next->kind == SPAN_PLAIN &&
			    next->end >= end)
				next->kind = SPAN_HEADER;
			return MIN(next->end, end);
		}
	}
	return next->end;
}

void
nest_thread(
    struct converter *c, struct timeline *timeline, struct thread *t, struct repairs *repairs)
{
	pair_edges(t, repairs);
	VEC_SORT(t->spans, parents_first);
	struct nesting n = { .open = { .converter = c, .timeline = timeline, .timed = true },
		.spans = t->spans.at,
		.repairs = repairs };

	for (uint32_t i = 0; i < t->spans.len; i++) {
		struct span *next = &t->spans.at[i];

		next->start = rounded(next->start);
		next->end = rounded(next->end);
		if (next->start == next->end)
			continue;
		const uint64_t end = make_room(&n, next);

		advance(&n, next->start);
		if (next->kind == SPAN_MERGED) {
			n.merged = next;
		} else {
			open_spans_push(&n.open, next->label, i);
			VEC_PUSH(n.ends, end);
		}
	}
	while (n.ends.len > 0)
		close_innermost(&n, VEC_LAST(n.ends));
	if (n.merged != NULL)
		advance(&n, n.merged->end);
	free(n.open.open.at);
	free(n.ends.at);
}
