#include "cmd/cpuprof2folded/hot_lines.h"

#include <inttypes.h>

#include "common/base/arithmetic.h"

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
