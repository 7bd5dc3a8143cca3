#include "common/convert/gaps.h"

struct tallied {
	uint64_t length, tally;
};

static uint64_t
length_at(const struct gaps *g, size_t i)
{
	return (uint64_t)g->lengths.at[i].first << 32 | g->lengths.at[i].second;
}

void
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
