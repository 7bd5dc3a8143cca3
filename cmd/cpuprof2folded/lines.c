#include "cmd/cpuprof2folded/lines.h"

#include "common/base/arithmetic.h"
#include "common/base/array.h"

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
