#include "cmd/foldagg/neighbours.h"

void
neighbours_seek(struct neighbours *n, const char *option, const char *argument)
{
	finder_add(&n->in_keys, option, argument);
	finder_add(&n->in_frames, option, argument);
}

void
neighbours_add(struct neighbours *n, const struct splitter *stack, const struct grouping *grouping,
    const struct count *counts)
{
	const struct ids frames = stack->stack;
	size_t first = 0;

	for (uint32_t id = (uint32_t)n->is_subject.len; id < intern_count(&stack->frames); id++) {
		const struct text key = intern_text(&grouping->keys, grouping->key_of_frame.at[id]);
		const bool by_key = finder_try(&n->in_keys, key) != FOUND_NO;

		VEC_PUSH(n->is_subject,
		    finder_try(&n->in_frames, intern_text(&stack->frames, id)) != FOUND_NO ||
			by_key);
	}
	while (first < frames.len && !n->is_subject.at[frames.at[first]])
		first++;
	if (first == frames.len)
		return;
	/* What lies above its first caller does not matter. */
	first -= first > 0;
	for (size_t i = first; i < frames.len; i++)
		(void)tree_step(&n->stacks, i - first, frames.at[i]);
	tree_add_to(&n->stacks, n->stacks.path.at[frames.len - first - 1], counts);
}

/* Returns the keys that it met. Between frames of one identity there is no call, only recursion. */
static struct ids
weigh_calls(struct neighbours *n, const uint32_t *identity, const uint32_t *key_of_frame)
{
	const struct call_tree *tree = &n->stacks;
	const bool wants_callers = n->side == NEIGHBOURS_CALLERS;
	struct count running[COLUMNS] = { 0 }, self[COLUMNS];
	struct ids met = { 0 };
	struct ids keys = { 0 }; /* By depth: the key of the last call, if that is the subject's. */

	for (struct tree_cursor c = tree_start(tree); c.node != NONE; tree_next(tree, &c)) {
		const uint32_t callee = tree_label(tree, c.node);
		const uint32_t caller =
		    c.depth > 0 ? tree_label(tree, tree_parent(tree, c.node)) : NONE;
		uint32_t key = NONE;

		if (caller != NONE && identity[caller] == identity[callee])
			key = id_map_get(&keys, c.depth - 1);
		else if (caller != NONE && n->is_subject.at[wants_callers ? callee : caller])
			key = key_of_frame[wants_callers ? caller : callee];
		tally_pop_to(&n->calls, c.depth, running);
		if (id_map_set(&keys, c.depth, key) != NONE)
			tally_push(&n->calls, id_map_set(&met, key, key), c.depth, running);
		tree_self(tree, c.node, self);
		tally_add_self(&n->calls, key, self);
		counts_add(running, self);
	}
	tally_pop_to(&n->calls, 0, running);
	free(keys.at);
	return met;
}

struct rows
neighbours_finish(
    struct neighbours *n, const struct intern *frames, const struct grouping *grouping)
{
	const uint32_t *key_of_frame = grouping->key_of_frame.at;
	const bool by_key = finder_matched(&n->in_keys), by_name = finder_settle(&n->in_keys);
	/* A pattern, on keys and then on frames, comes before a name. */
	const bool by_frame = !by_key && (finder_matched(&n->in_frames) || !by_name);
	struct finder *finder = by_frame ? &n->in_frames : &n->in_keys;
	struct grouping functions = { .level = LEVEL_FUNCTION };

	(void)finder_settle(&n->in_frames);
	finder_check(finder);
	for (uint32_t id = 0; id < n->is_subject.len; id++)
		n->is_subject.at[id] = n->is_subject.at[id] &&
		    finder_try(finder,
			by_frame ? intern_text(frames, id)
				 : intern_text(&grouping->keys, key_of_frame[id])) == FOUND_YES;
	if (by_frame)
		grouping_add_frames(&functions, frames);
	const struct ids met =
	    weigh_calls(n, by_frame ? functions.key_of_frame.at : key_of_frame, key_of_frame);
	struct rows rows = rows_of(&n->calls, &grouping->keys, true);

	rows.len = 0;
	for (size_t key = 0; key < met.len; key++)
		if (met.at[key] != NONE)
			rows.at[rows.len++] = rows.at[key];
	free(met.at);
	grouping_free(&functions);
	return rows;
}

void
neighbours_free(struct neighbours *n)
{
	finder_free(&n->in_keys);
	finder_free(&n->in_frames);
	free(n->is_subject.at);
	tree_free(&n->stacks);
	tally_free(&n->calls);
}
