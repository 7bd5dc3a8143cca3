#include "cmd/cpuprof2folded/recording.h"

#include <math.h>

static int
by_time(const void *left, const void *right)
{
	const struct chunk *a = left, *b = right;

	return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->first, b->first);
}

/* Deltas go on from one chunk to the next, and old versions of Chrome wrote those out of order. */
static void
order_chunks(struct recording *r)
{
	struct cpuprofile *p = &r->profile;
	struct ids samples = { 0 };
	struct times deltas = { 0 };
	bool sorted = true;

	for (size_t i = 1; i < r->chunks.len; i++)
		sorted &= r->chunks.at[i - 1].time <= r->chunks.at[i].time;
	if (sorted || p->lacks_times)
		return;
	VEC_SORT(r->chunks, by_time);
	for (size_t i = 0; i < r->chunks.len; i++) {
		for (size_t k = 0; k < r->chunks.at[i].len; k++) {
			VEC_PUSH(samples, p->samples.at[r->chunks.at[i].first + k]);
			VEC_PUSH(deltas, p->deltas.at[r->chunks.at[i].first + k]);
		}
	}
	free(p->samples.at);
	free(p->deltas.at);
	p->samples = samples;
	p->deltas = deltas;
}

static void
find_extent(struct recording *r)
{
	double time = r->start;

	r->first = HUGE_VAL;
	r->last = -HUGE_VAL;
	for (size_t i = 0; i < r->profile.deltas.len; i++) {
		time += (double)r->profile.deltas.at[i] / 1000;
		r->first = MIN(r->first, time);
		r->last = MAX(r->last, time);
	}
}

static int
by_thread_then_fullest(const void *left, const void *right)
{
	const struct recording *a = *(struct recording *const *)left,
			       *b = *(struct recording *const *)right;

	if (a->thread != b->thread)
		return ORDER(a->thread, b->thread);
	if (a->profile.samples.len != b->profile.samples.len)
		return ORDER(b->profile.samples.len, a->profile.samples.len);
	return ORDER(a, b);
}

/* Two profilers can sample one thread at once, and summing them would double its time. */
static void
mark_overlaps(struct trace *t)
{
	VEC(struct recording *) order = { 0 };
	size_t first = 0;

	for (size_t i = 0; i < t->recordings.len; i++)
		VEC_PUSH(order, &t->recordings.at[i]);
	VEC_SORT(order, by_thread_then_fullest);
	for (size_t i = 0; i < order.len; i++) {
		struct recording *r = order.at[i];

		if (order.at[first]->thread != r->thread)
			first = i;
		for (size_t k = first; k < i && !r->superseded; k++)
			r->superseded = !order.at[k]->superseded && order.at[k]->first < r->last &&
			    r->first < order.at[k]->last;
	}
	free(order.at);
}

void
recordings_fold(struct trace *t, struct fold_state *f)
{
	const char *file = f->converter->file;

	for (size_t i = 0; i < t->recordings.len; i++) {
		struct recording *r = &t->recordings.at[i];

		cpuprofile_seal(&r->profile, file);
		order_chunks(r);
		VEC_FREE(r->chunks);
		find_extent(r);
	}
	mark_overlaps(t);
	for (size_t i = 0; i < t->recordings.len; i++) {
		struct recording *r = &t->recordings.at[i];
		const struct text name = trace_thread_name(t, r->thread);

		if (r->superseded)
			diag_warn(
			    "%s: profiles of the thread %s overlap; left out the one with fewer samples (%zu)",
			    file, QUOTE(name.len > 0 ? name : TEXT("main")),
			    r->profile.samples.len);
		else
			fold_profile(f, &r->profile, r->start, name, trace_thread_id(t, r->thread));
		cpuprofile_free(&r->profile);
	}
	if (t->unterminated)
		converter_cut_off(
		    f->converter, "the trace has no closing bracket, so events may be missing");
}
