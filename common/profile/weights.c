#include "common/profile/weights.h"

#include "common/base/text_order.h"

void
tally_add_stack(struct tally *t, const uint32_t *id_of_frame, const struct ids *frames, size_t kept,
    const struct count *counts, const struct count *running)
{
	uint32_t caller = NONE;

	tally_pop_to(t, kept, running);
	for (size_t depth = kept; depth < frames->len; depth++) {
		const uint32_t id = id_of_frame[frames->at[depth]];

		/* At coarser levels most frames repeat their caller's, and change nothing. */
		if (id != caller)
			tally_push(t, id, depth, running);
		caller = id;
	}
	tally_add_self(t, id_of_frame[VEC_LAST(*frames)], counts);
}

void
tally_free(struct tally *t)
{
	free(t->at);
	free(t->is_open.at);
	free(t->openings.at);
}

struct rows
rows_of(const struct tally *t, const struct intern *keys, bool by_total)
{
	struct rows rows = { 0 };

	VEC_RESERVE(rows, t->len);
	for (uint32_t id = 0; id < t->len; id++) {
		const struct weights *w = &t->at[id];

		VEC_PUSH(rows,
		    (struct row){
			intern_text(keys, id), w, heaviness(by_total ? w->total : w->self), id });
	}
	return rows;
}

void
rows_drop_weightless(struct rows *rows, bool by_total)
{
	size_t n = 0;

	for (size_t i = 0; i < rows->len; i++)
		if (has_weight(by_total ? rows->at[i].weights->total : rows->at[i].weights->self))
			rows->at[n++] = rows->at[i];
	rows->len = n;
}

static int
by_key(const void *a, const void *b)
{
	return text_compare(((const struct row *)a)->key, ((const struct row *)b)->key);
}

static int
by_heaviness(const void *a, const void *b)
{
	const int order =
	    count_compare(((const struct row *)b)->heaviness, ((const struct row *)a)->heaviness);

	return order != 0 ? order : by_key(a, b);
}

void
rows_rank(struct rows *rows)
{
	VEC_SORT(*rows, by_heaviness);
}

void
rows_sort_by_key(struct rows *rows)
{
	VEC_SORT(*rows, by_key);
}
