#include "common/convert/timeline.h"

static int
by_time(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;

	return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->order, b->order);
}

/* Samples are rarely more than a few places out of order. Gives up if these are. */
static bool
sort_by_insertion(struct timeline *t)
{
	size_t moves_left = 8 * t->len;

	for (size_t i = 1; i < t->len && moves_left > 0; i++) {
		const struct sample s = t->at[i];
		size_t to = i;

		for (; to > 0 && t->at[to - 1].time > s.time; to--)
			t->at[to] = t->at[to - 1];
		t->at[to] = s;
		moves_left -= MIN(moves_left, i - to);
	}
	return moves_left > 0;
}

/* Finds the gap of a rank one byte at a time, from the top, so that no copy has to be sorted. */
static uint64_t
select_gap(const struct timeline *t, size_t rank)
{
	const uint64_t span = (uint64_t)(VEC_LAST(*t).time - t->at[0].time);
	uint64_t found = 0;

	for (int shift = 56; shift >= 0; shift -= 8) {
		size_t counts[256] = { 0 };
		unsigned byte = 0;

		if (span >> shift == 0)
			continue;
		for (size_t i = 0; i + 1 < t->len; i++) {
			const uint64_t top = timeline_gap(t, i) >> shift;

			counts[top & 0xff] += top >> 8 == found;
		}
		while (rank >= counts[byte])
			rank -= counts[byte++];
		found = found << 8 | byte;
	}
	return found;
}

void
timeline_settle(struct timeline *t, uint64_t lone_gap)
{
	if (!sort_by_insertion(t))
		VEC_SORT(*t, by_time);
	t->median = t->len > 1 ? select_gap(t, (t->len - 2) / 2) : t->len * lone_gap;
}

uint64_t
timeline_duration(const struct timeline *t)
{
	return t->len > 0 ? (uint64_t)(VEC_LAST(*t).time - t->at[0].time) + t->median : 0;
}
