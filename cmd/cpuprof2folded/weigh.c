#include "cmd/cpuprof2folded/weigh.h"

#include "common/base/arithmetic.h"

static void
add(const struct weighing *w, struct timeline *t, uint32_t node, struct sample s)
{
	w->place(w->context, node, &s);
	timeline_add(t, &s);
}

/* Returns each node's amount, and their sum. Samples, where there are any, replace hit counts. */
static uint64_t *
amounts_by_node(const struct weighing *w, uint64_t *sum)
{
	const struct cpuprofile *p = w->profile;
	const bool sampled = p->has_samples && p->kind != PROFILE_HEAP;
	uint64_t *amounts = mem_zeroed(p->nodes.len, sizeof(*amounts));
	struct count total = { 0 };

	for (size_t i = 0; i < p->amounts.len && !sampled; i++)
		amounts[p->amounts.at[i].node] = p->amounts.at[i].value;
	for (size_t i = 0; i < p->samples.len && sampled; i++)
		amounts[p->samples.at[i]]++;
	for (size_t i = 0; i < p->nodes.len; i++)
		if (!count_add(&total, count_of(amounts[i])))
			die("%s: " LINE_SUM_TOO_LARGE, w->converter->file);
	*sum = total.whole;
	return amounts;
}

/* Gives each node with an amount its share of a total. */
static void
add_amounts(const struct weighing *w, struct timeline *t, const uint64_t *amounts, uint64_t sum,
    uint64_t total)
{
	uint64_t so_far = 0, given = 0;

	for (uint32_t node = 0; node < w->profile->nodes.len; node++) {
		if (amounts[node] == 0)
			continue;
		so_far += amounts[node];
		const uint64_t share = count_prorate(so_far, total, sum) - given;

		add(w, t, node,
		    (struct sample){ .flags = SAMPLE_UNTIMED, .weight = count_of(share) });
		given += share;
	}
}

static void
weigh_heap(struct weighing *w)
{
	w->thread.unit = "bytes";
	w->thread.kind = TEXT("heap");
	w->thread.states_summary = true;
	w->thread.summary.samples = w->profile->heap_samples;
	struct timeline *t = converter_thread(w->converter, &w->thread);

	if (t == NULL)
		return;
	if (w->settings->weight_given || w->settings->max_gap_given || w->settings->by_line)
		die("%s: a heap profile counts bytes, so -w, --max-gap and --lines do not apply",
		    w->converter->file);
	uint64_t bytes = 0, *amounts = amounts_by_node(w, &bytes);

	add_amounts(w, t, amounts, bytes, bytes);
	free(amounts);
}

/* With no times for its samples, a profile's length is shared out by their numbers. */
static void
weigh_hits(struct weighing *w)
{
	const struct cpuprofile *p = w->profile;
	const double length = p->end - p->start;
	const uint64_t duration =
	    length > 0 && length < (double)TIME_MAX / 1000 ? (uint64_t)(length + 0.5) : 0;
	uint64_t hits = 0, *amounts = amounts_by_node(w, &hits);

	w->thread.states_summary = true;
	if (hits > 0)
		w->thread.summary = (struct thread_summary){ hits, duration * 1000,
			duration / hits * 1000, duration > 0 };
	struct timeline *t = converter_thread(w->converter, &w->thread);

	if (t != NULL && hits > 0 && duration == 0 && w->settings->weight != WEIGHT_SAMPLES)
		die("%s: the samples have no times, and the profile no length; use -w samples",
		    w->converter->file);
	if (t != NULL)
		add_amounts(
		    w, t, amounts, hits, w->settings->weight == WEIGHT_SAMPLES ? hits : duration);
	free(amounts);
}

static void
weigh_samples(struct weighing *w)
{
	const struct cpuprofile *p = w->profile;
	const enum weight weight = w->settings->weight;
	const bool timed = p->samples.len == p->deltas.len && !p->lacks_times;
	int64_t time = 0;

	w->thread.lone_gap = p->deltas.len > 0 ? (uint64_t)MAX(p->deltas.at[0], 0) : 0;
	struct timeline *t = converter_thread(w->converter, &w->thread);

	if (t != NULL && !timed && weight != WEIGHT_SAMPLES)
		die("%s: %zu samples but %zu time deltas; -w samples needs no times",
		    w->converter->file, p->samples.len, p->deltas.len);
	for (size_t i = 0; i < p->samples.len && t != NULL; i++) {
		struct sample s = { .flags = timed ? 0 : SAMPLE_UNTIMED, .weight = count_of(1) };

		time += timed ? p->deltas.at[i] : 0;
		if (time > TIME_MAX || time < -TIME_MAX)
			die("%s: the time of sample %zu is out of range", w->converter->file, i);
		s.time = w->start + time;
		if (weight == WEIGHT_TIME) {
			s.flags = SAMPLE_UNTIL_NEXT;
		} else if (weight == WEIGHT_DELTAS) {
			s.flags = SAMPLE_SINCE_LAST;
			s.weight = count_of((uint64_t)MAX(p->deltas.at[i], 0));
		}
		add(w, t, p->samples.at[i], s);
	}
}

void
weigh_profile(struct weighing *w)
{
	const struct cpuprofile *p = w->profile;

	w->thread.unit = w->settings->weight == WEIGHT_SAMPLES ? "samples" : "us";
	w->thread.kind = TEXT("time");
	if (p->kind == PROFILE_HEAP)
		weigh_heap(w);
	else if ((!p->has_samples && p->deltas.len == 0) || (p->nested && !p->has_deltas))
		weigh_hits(w);
	else
		weigh_samples(w);
}
