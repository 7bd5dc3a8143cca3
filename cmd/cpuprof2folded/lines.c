#include "cmd/cpuprof2folded/lines.h"
#include "common/base/arithmetic.h"
#include "common/base/array.h"
#include <inttypes.h>

uint32_t
lines_stand_in(struct lines *l, struct stacks *stacks, uint32_t function)
{
	const size_t first =
	    l->stand_ins.len > 0 ? VEC_LAST(l->stand_ins).first + VEC_LAST(l->stand_ins).len : 0;
	/* No real label starts with a NUL. */
	const uint32_t unique[] = { 0, (uint32_t)l->stand_ins.len };
	const uint32_t label =
	    intern_add(&stacks->labels, (struct text){ (const char *)unique, sizeof(unique) });

	(void)id_map_set(&l->stand_in_of, label, unique[1]);
	VEC_PUSH(l->stand_ins, (struct stand_in){ function, first, l->shares.len - first });
	return label;
}

static void
give(struct stacks *stacks, uint32_t caller, uint32_t label, struct count weight)
{
	tree_add_to(&stacks->tree, stacks_child(stacks, caller, label),
	    (const struct count[COLUMNS]){ weight });
}

/* Shares out whole units, so that the parts stay integers. The last takes any fraction. */
static void
share_out(struct stacks *stacks, uint32_t caller, const struct line_share *shares, size_t n,
    struct count weight)
{
	uint64_t all = 0, hits = 0, given = 0;

	for (size_t i = 0; i < n; i++)
		all += shares[i].hits;
	for (size_t i = 0; i < n; i++) {
		hits += shares[i].hits;
		const struct count part = { count_prorate(hits, weight.whole, all) - given,
			i + 1 == n ? weight.nanos : 0 };

		given += part.whole;
		if (!count_is_zero(part))
			give(stacks, caller, shares[i].label, part);
	}
}

void
lines_finish(struct lines *l, struct stacks *stacks)
{
	struct call_tree *tree = &stacks->tree;

	for (size_t i = 0; i < tree->ends.len; i++) {
		const struct tree_end end = tree->ends.at[i];
		const uint32_t index = id_map_get(&l->stand_in_of, tree_label(tree, end.node)),
			       caller = tree_parent(tree, end.node);

		if (index == NONE)
			continue;
		const struct stand_in *s = &l->stand_ins.at[index];

		tree->nodes.at[end.node].end = NONE;
		if (count_is_zero(end.self[0]))
			give(stacks, caller, s->label, end.self[0]);
		else
			share_out(stacks, caller, &l->shares.at[s->first], s->len, end.self[0]);
	}
	free(l->shares.at);
	free(l->stand_ins.at);
	free(l->stand_in_of.at);
}

/* A function's self weight, as it is shared out over its lines. */
struct sharing {
	struct count self;
	uint64_t hits, hits_so_far, given;
};

void
hot_lines_hit(struct line_hits *h, uint32_t label, uint32_t line, uint32_t hits)
{
	const size_t place = pairs_add(&h->places, label, line);

	VEC_EXTEND(h->hits, place + 1);
	h->hits.at[place] += hits;
}

void
hot_lines_describe(struct line_hits *h, const struct stacks *stacks, struct buf *out)
{
	const struct call_tree *tree = &stacks->tree;
	struct sharing *functions = mem_zeroed(intern_count(&stacks->labels), sizeof(*functions));

	for (size_t i = 0; i < tree->ends.len && h->hits.len > 0; i++) {
		struct sharing *f = &functions[tree_label(tree, tree->ends.at[i].node)];

		f->self = count_plus(f->self, tree->ends.at[i].self[0]);
	}
	for (size_t i = 0; i < h->hits.len; i++)
		functions[h->places.at[i].first].hits += h->hits.at[i];
	for (size_t i = 0; i < h->hits.len; i++) {
		const struct pair place = h->places.at[i];
		struct sharing *f = &functions[place.first];

		f->hits_so_far += h->hits.at[i];
		const uint64_t weight =
		    count_prorate(f->hits_so_far, f->self.whole, f->hits) - f->given;

		f->given += weight;
		if (weight > 0 && place.second > 0)
			buf_printf(out, HOT_LINE_START "%" PRIu32 " %" PRIu64 " %s\n", place.second,
			    weight, intern_text(&stacks->labels, place.first).ptr);
	}
	free(functions);
	pairs_free(&h->places);
	free(h->hits.at);
}
