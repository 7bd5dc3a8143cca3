#include "cmd/folded2svg/summary.h"

void
model_add_stack(void *model, const struct count *counts)
{
	struct model *m = model;
	struct grouping *grouping = &m->grouping;
	const struct ids *frames = &m->splitter.stack;
	struct ids *path = &m->tree.path;

	counts_add(m->total, counts);
	grouping_add_stack(grouping, &m->splitter);
	path->len = m->splitter.kept;
	for (size_t i = path->len; i < frames->len; i++) {
		const uint32_t key = grouping->key_of_frame.at[frames->at[i]];

		if (i > 0 && key == tree_label(&m->tree, path->at[i - 1]) &&
		    grouping->merges.at[key])
			VEC_PUSH(*path, path->at[i - 1]);
		else
			tree_push(&m->tree, key);
	}
	tree_add(&m->tree, counts);
}

void
model_add(void *model, const struct line *line)
{
	struct model *m = model;

	splitter_split(&m->splitter, line);
	model_add_stack(m, line->count);
}

void
model_finish(struct model *m, size_t columns)
{
	tree_sum(&m->tree, columns);
}

void
model_free(struct model *m)
{
	grouping_free(&m->grouping);
	tree_free(&m->tree);
	splitter_free(&m->splitter);
}
