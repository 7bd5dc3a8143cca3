#include "common/report/weights.h"

#include "common/base/compare.h"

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
