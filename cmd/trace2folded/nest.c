#include "cmd/trace2folded/nest.h"

#include "common/convert/open_spans.h"

/* A writer that truncates a start and a length apart is out by this much, in nanoseconds. */
enum { MICROSECOND = 1000, SLACK = MICROSECOND };

static uint64_t
rounded(uint64_t time)
{
	return (time + MICROSECOND / 2) / MICROSECOND * MICROSECOND;
}

static int
by_time(const void *left, const void *right)
{
	const struct span *a = left, *b = right;

	return a->start != b->start ? ORDER(a->start, b->start) : ORDER(a->order, b->order);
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

/* An E ends the innermost B, whatever its name. The open ones gather at the start of the edges. */
static void
pair_edges(struct thread *t, struct repairs *repairs)
{
	size_t open = 0;

	VEC_SORT(t->edges, by_time);
	for (size_t i = 0; i < t->edges.len; i++) {
		const struct span edge = t->edges.at[i];

		if (edge.label != NONE) {
			t->edges.at[open++] = edge;
		} else if (open == 0) {
			repairs->not_open++;
		} else {
			const struct span begun = t->edges.at[--open];

			VEC_PUSH(t->spans,
			    (struct span){ begun.start, edge.end, begun.label, edge.order, false });
		}
	}
	t->edges.len = open;
}

static void
end_with_thread(struct thread *t, const struct spans *open, struct repairs *repairs)
{
	for (size_t i = 0; i < open->len; i++)
		VEC_PUSH(t->spans,
		    (struct span){ open->at[i].start, t->end, open->at[i].label,
			(INT32_MAX - i) & INT32_MAX, false });
	repairs->left_open += open->len;
}

static void
advance(struct open_spans *s, uint64_t time)
{
	if (!open_spans_advance(s, count_of(time)))
		die("%s: the spans are over 36 years apart", s->converter->file);
}

/* Whether an open span ends before the next starts, or has to give way to it. */
static bool
is_over(const struct span *open, const struct span *next)
{
	return open->end <= next->start ||
	    (open->end + SLACK < next->end && open->end <= next->start + SLACK) ||
	    (open->end < next->end && next->whole && !open->whole);
}

void
nest_thread(
    struct converter *c, struct timeline *timeline, struct thread *t, struct repairs *repairs)
{
	struct open_spans s = { .converter = c, .timeline = timeline, .timed = true };

	pair_edges(t, repairs);
	end_with_thread(t, &t->edges, repairs);
	end_with_thread(t, &t->includes, repairs);
	VEC_SORT(t->spans, parents_first);
	for (uint32_t i = 0; i < t->spans.len; i++) {
		struct span *next = &t->spans.at[i];

		next->start = rounded(next->start);
		next->end = rounded(next->end);
		if (next->start == next->end)
			continue;
		for (; s.open.len > 0; s.open.len--) {
			const struct span *open = &t->spans.at[VEC_LAST(s.open).tag];

			if (!is_over(open, next)) {
				repairs->cut += next->end > open->end + SLACK && !open->whole;
				/* What is cut along with it is no fault either. */
				next->whole |= open->whole && next->end >= open->end;
				next->end = MIN(next->end, open->end);
				break;
			}
			advance(&s, next->whole ? MIN(open->end, next->start) : open->end);
		}
		advance(&s, next->start);
		open_spans_push(&s, next->label, i);
	}
	for (; s.open.len > 0; s.open.len--)
		advance(&s, t->spans.at[VEC_LAST(s.open).tag].end);
	free(s.open.at);
}
