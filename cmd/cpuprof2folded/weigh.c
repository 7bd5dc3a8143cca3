#include "cmd/cpuprof2folded/weigh.h"

#include "common/base/ratio.h"
#include "common/convert/timeline.h"

const char *
weigh_unit(const struct profile *p, const struct fold_options *options)
{
	if (p->kind == PROFILE_HEAP)
		return "bytes";
	return options->weight == WEIGHT_SAMPLES ? "samples" : "us";
}

static void
add_amount(struct node *node, uint64_t amount, const char *file)
{
	node->amount = (node->amount == UNSAMPLED ? 0 : node->amount) + amount;
	if (node->amount > INT64_MAX)
		die("%s: " LINE_SUM_TOO_LARGE, file);
}

static void
clear_amounts(struct profile *p)
{
	for (size_t i = 0; i < p->nodes.len; i++)
		p->nodes.at[i].amount = UNSAMPLED;
}

/* Returns their sum. */
static uint64_t
keep_amounts(struct profile *p, const char *file)
{
	struct node sum = { 0 };

	for (size_t i = 0; i < p->nodes.len; i++) {
		add_amount(&sum, p->nodes.at[i].amount, file);
		if (p->nodes.at[i].amount == 0)
			p->nodes.at[i].amount = UNSAMPLED;
	}
	return sum.amount;
}

static void
count_samples(struct profile *p, const char *file)
{
	clear_amounts(p);
	for (size_t i = 0; i < p->samples.len; i++)
		add_amount(&p->nodes.at[p->samples.at[i]], 1, file);
}

/* With no times for its samples, a profile's length is shared out by their numbers. */
static void
spread_evenly(struct profile *p, enum weight weight, const char *file, struct weighing *w)
{
	const double length = p->end - p->start;
	const uint64_t duration =
	    length > 0 && length < (double)TIME_MAX / 1000 ? (uint64_t)(length + 0.5) : 0;
	uint64_t hits = 0, given = 0;

	if (p->has_samples)
		count_samples(p, file);
	w->summary.samples = p->has_samples ? p->samples.len : keep_amounts(p, file);
	if (w->summary.samples == 0)
		return;
	w->summary = (struct thread_summary){ w->summary.samples, duration * 1000,
		duration / w->summary.samples * 1000, duration > 0 };
	if (weight == WEIGHT_SAMPLES)
		return;
	if (duration == 0)
		die("%s: the samples have no times, and the profile no length; use -w samples",
		    file);
	for (size_t i = 0; i < p->nodes.len; i++) {
		struct node *node = &p->nodes.at[i];

		if (node->amount == UNSAMPLED)
			continue;
		hits += node->amount;
		node->amount = count_prorate(hits, duration, w->summary.samples) - given;
		given += node->amount;
	}
}

static void
build_timeline(struct timeline *t, const struct profile *p, const char *file)
{
	int64_t time = 0;

	VEC_RESERVE(*t, p->samples.len);
	for (size_t i = 0; i < p->samples.len; i++) {
		time += p->deltas.at[i];
		if (time > TIME_MAX || time < -TIME_MAX)
			die("%s: the time of sample %zu is out of range", file, i);
		timeline_add(t, time, p->samples.at[i]);
	}
	timeline_settle(t, p->deltas.len > 0 ? (uint64_t)MAX(p->deltas.at[0], 0) : 0);
}

static void
weigh_gaps(struct profile *p, const struct timeline *t, struct count max_gap, const char *file,
    struct weighing *w)
{
	const bool limited =
	    t->median > 0 && !count_is_zero(max_gap) && count_multiply(&max_gap, t->median);

	clear_amounts(p);
	for (size_t i = 0; i < t->len; i++) {
		uint64_t gap = timeline_gap(t, i);

		if (limited && gap > max_gap.whole && gap > t->median) {
			w->idle += gap - t->median;
			w->long_gaps++;
			gap = t->median;
		}
		add_amount(&p->nodes.at[t->at[i].node], gap, file);
	}
}

static void
weigh_deltas(struct profile *p, const char *file)
{
	clear_amounts(p);
	for (size_t i = 0; i < p->samples.len; i++)
		add_amount(&p->nodes.at[p->samples.at[i]], (uint64_t)MAX(p->deltas.at[i], 0), file);
}

static void
weigh_samples(struct profile *p, enum weight weight, struct count max_gap, const char *file,
    struct weighing *w)
{
	struct timeline t = { 0 };

	w->summary.timed = p->samples.len == p->deltas.len && !p->lacks_times;
	if (w->summary.timed)
		build_timeline(&t, p, file);
	else if (weight != WEIGHT_SAMPLES)
		die("%s: %zu samples but %zu time deltas; -w samples needs no times", file,
		    p->samples.len, p->deltas.len);
	w->summary = (struct thread_summary){ p->samples.len, timeline_duration(&t), t.median,
		w->summary.timed };
	w->in_nanoseconds = weight != WEIGHT_SAMPLES;
	if (weight == WEIGHT_TIME)
		weigh_gaps(p, &t, max_gap, file, w);
	else if (weight == WEIGHT_SAMPLES)
		count_samples(p, file);
	else
		weigh_deltas(p, file);
	free(t.at);
}

struct weighing
weigh_profile(
    struct profile *p, const struct fold_options *options, struct count max_gap, const char *file)
{
	struct weighing w = { 0 };

	if (p->kind == PROFILE_HEAP) {
		if (options->weight_given || options->max_gap_given || options->lines)
			die("%s: a heap profile counts bytes, so -w, --max-gap and --lines do not apply",
			    file);
		(void)keep_amounts(p, file);
		w.summary.samples = p->heap_samples;
	} else if ((!p->has_samples && p->deltas.len == 0) || (p->nested && !p->has_deltas)) {
		spread_evenly(p, options->weight, file, &w);
	} else {
		weigh_samples(p, options->weight, max_gap, file, &w);
	}
	VEC_FREE(p->deltas);
	return w;
}
