/* Weighs samples by time: each takes the gap to the next, and the last the median gap. */
#ifndef COMMON_CONVERT_TIMELINE_H
#define COMMON_CONVERT_TIMELINE_H

#include "common/base/count.h"

/* In nanoseconds, about 36 years. Sums and differences of a few such times cannot overflow. */
#define TIME_MAX ((int64_t)1 << 60)

struct sample {
	int64_t time; /* In nanoseconds, within TIME_MAX of 0. */
	uint32_t node;
	uint32_t order; /* In the file. */
};

struct timeline {
	struct sample *at;
	size_t len, cap;
	uint64_t median; /* Set by timeline_settle. */
};

static inline void
timeline_add(struct timeline *t, int64_t time, uint32_t node)
{
	const struct sample s = { time, node, (uint32_t)t->len };

	VEC_PUSH(*t, s);
}

/* Sorts the samples, stably, and finds the median gap. A lone sample has none, so give one. */
void timeline_settle(struct timeline *t, uint64_t lone_gap);

static inline uint64_t
timeline_gap(const struct timeline *t, size_t i)
{
	return i + 1 < t->len ? (uint64_t)(t->at[i + 1].time - t->at[i].time) : t->median;
}

/* The sum of all gaps. */
uint64_t timeline_duration(const struct timeline *t);

static inline struct count
microseconds(uint64_t nanoseconds)
{
	return (struct count){ nanoseconds / 1000,
		(uint32_t)(nanoseconds % 1000 * (COUNT_ONE / 1000)) };
}

#endif
