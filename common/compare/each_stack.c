#include "common/compare/each_stack.h"

#include "common/profile/joiner.h"

void
comparison_each_stack(const struct comparison *c, struct splitter *stack,
    void (*visit)(void *context, const struct count *means), void *context)
{
	uint32_t *frame_of = array_ids(intern_count(&c->names));
	struct count means[COLUMNS];
	size_t depth = 0;

	for (uint32_t node = c->tree.nodes.len > 0 ? 0 : NONE; node != NONE;
	     node = tree_next(&c->tree, node, &depth)) {
		const uint32_t name = tree_label(&c->tree, node);

		if (frame_of[name] == NONE)
			frame_of[name] = intern_add(&stack->frames, intern_text(&c->names, name));
		stack->stack.len = depth;
		stack->kept = MIN(stack->kept, depth);
		VEC_PUSH(stack->stack, frame_of[name]);
		if (c->tree.nodes.at[node].end == NONE)
			continue;
		tree_self(&c->tree, node, means);
		comparison_means(c, means);
		visit(context, means);
		stack->kept = stack->stack.len;
	}
	free(frame_of);
}

struct delivery {
	void (*visit)(void *context, const struct line *line);
	void *context;
	struct splitter stack;
	struct joiner joiner;
};

static void
deliver(void *delivery, const struct count *counts)
{
	struct delivery *d = delivery;
	const struct line model = { .count = { counts[BEFORE], counts[AFTER] },
		.place = { "the comparison", 0 } };

	d->visit(d->context, joiner_line(&d->joiner, &d->stack.frames, &d->stack.stack, &model));
}

void
comparison_each_line(const struct comparison *c,
    void (*visit)(void *context, const struct line *line), void *context)
{
	struct delivery d = { .visit = visit, .context = context };

	comparison_each_stack(c, &d.stack, deliver, &d);
	splitter_free(&d.stack);
	joiner_free(&d.joiner);
}
