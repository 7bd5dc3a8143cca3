#include "cmd/foldfilter/filter.h"

#include "common/base/arithmetic.h"
#include "common/profile/renamer.h"

static void
forget_frames(struct filter *f)
{
	selector_forget(&f->selector);
	intern_free(&f->names);
	VEC_FREE(f->name_of);
	VEC_FREE(f->prefix_names);
	joiner_free(&f->joiner);
}

static void
emit(struct filter *f, struct line line)
{
	const struct ids *stack = &f->stack;

	for (size_t i = 0; i < COLUMNS && f->scale != 1; i++)
		if (!count_multiply(&line.count[i], f->scale))
			die_at(line.place, "--scale takes a count past the limit of " COUNT_LIMIT);
	if (f->prefixes.len > 0) {
		for (size_t i = f->prefix_names.len; i < f->prefixes.len; i++)
			VEC_PUSH(
			    f->prefix_names, intern_add(&f->names, text_of(f->prefixes.at[i])));
		f->prefixed.len = 0;
		for (size_t i = 0; i < f->prefixes.len + stack->len; i++)
			VEC_PUSH(f->prefixed,
			    i < f->prefixes.len ? f->prefix_names.at[i]
						: stack->at[i - f->prefixes.len]);
		stack = &f->prefixed;
	}
	sorter_add(f->sorter, joiner_line(&f->joiner, &f->names, stack, &line));
}

static void
hold(struct filter *f, const struct line *line)
{
	uint32_t node = NONE;

	line_add_to(f->total, line);
	for (size_t depth = 0; depth < f->stack.len; depth++)
		node = tree_step(&f->tree, depth, f->stack.at[depth]);
	tree_add_to(&f->tree, node, line->count);
	f->last = line->place;
}

static void
put_off(struct filter *f, struct line line)
{
	if (f->in_doubt == NULL)
		f->in_doubt = sorter_open(
		    &(const struct sorter_options){ f->spill.memory / 4, f->spill.directory });
	f->last = line.place;
	line.order = -1;
	line.shared = 0;
	sorter_add(f->in_doubt, &line);
}

void
filter_add(void *filter, const struct line *line)
{
	struct filter *f = filter;
	const struct intern *frames = &f->selector.splitter.frames;
	const bool holding = !count_is_zero(f->min);

	if (!holding && 2 * intern_memory(frames) > renamer_allowance(f->spill.memory))
		forget_frames(f);
	const enum found stays = selector_apply(&f->selector, line);

	f->has_dropped |= stays == FOUND_NO;
	if (stays == FOUND_MAYBE)
		put_off(f, *line);
	if (stays != FOUND_YES)
		return;
	for (uint32_t id = (uint32_t)f->name_of.len; id < intern_count(frames); id++)
		VEC_PUSH(f->name_of, intern_add(&f->names, intern_text(frames, id)));
	VEC_RESERVE(f->stack, f->selector.stack.len);
	f->stack.len = f->selector.stack.len;
	for (size_t i = 0; i < f->stack.len; i++)
		f->stack.at[i] = f->name_of.at[f->selector.stack.at[i]];
	if (f->stack.len == 0)
		VEC_PUSH(f->stack, intern_add(&f->names, TEXT(NO_STACK)));
	if (holding)
		hold(f, line);
	else
		emit(f, *line);
}

static void
add_put_off(struct filter *f)
{
	struct stream *lines = sorter_finish(f->in_doubt);

	selector_forget(&f->selector);
	VEC_FREE(f->name_of);
	while (lines->next(lines)) {
		struct line line = lines->line;

		line.shared = 0;
		line.place = f->last;
		filter_add(f, &line);
	}
	lines->close(lines);
}

static bool
is_small(const struct filter *f, uint32_t node)
{
	struct count total[COLUMNS];
	bool small = true;

	tree_total(&f->tree, node, total);
	for (size_t i = 0; i < COLUMNS; i++)
		small &=
		    count_is_zero(total[i]) || count_under_percent(total[i], f->min, f->total[i]);
	return small;
}

/* Charges each stack to its deepest frame that is not small. */
static void
emit_held(struct filter *f, size_t columns)
{
	struct call_tree *tree = &f->tree;
	const uint32_t other = (uint32_t)tree->nodes.len;
	uint32_t *bearer = array_ids(other), *line_of = array_ids((size_t)other + 1);
	VEC(struct tree_end) lines = { 0 };

	tree_sum(tree, columns);
	for (uint32_t node = 0; node < other; node++) {
		const uint32_t parent = tree_parent(tree, node);

		bearer[node] = !is_small(f, node) ? node : parent != NONE ? bearer[parent] : other;
	}
	for (size_t i = 0; i < tree->ends.len; i++) {
		const uint32_t node = bearer[tree->ends.at[i].node];

		if (line_of[node] == NONE) {
			line_of[node] = (uint32_t)lines.len;
			VEC_PUSH(lines, (struct tree_end){ .node = node });
		}
		counts_add(lines.at[line_of[node]].self, tree->ends.at[i].self);
	}
	for (size_t i = 0; i < lines.len; i++) {
		const struct tree_end *end = &lines.at[i];

		tree_labels(tree, end->node != other ? end->node : NONE, &f->stack);
		if (f->stack.len == 0)
			VEC_PUSH(f->stack, intern_add(&f->names, TEXT("(other)")));
		emit(f,
		    (struct line){
			.count = { end->self[BEFORE], end->self[AFTER] }, .place = f->last });
	}
	free(bearer);
	free(line_of);
	free(lines.at);
}

void
filter_finish(struct filter *f, size_t columns)
{
	(void)finder_settle(&f->selector.focus);
	if (f->in_doubt != NULL)
		add_put_off(f);
	if (f->tree.ends.len > 0)
		emit_held(f, columns);
	selector_finish(&f->selector);
	forget_frames(f);
	tree_free(&f->tree);
	free(f->prefixes.at);
	free(f->stack.at);
	free(f->prefixed.at);
}
