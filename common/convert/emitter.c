#include "common/convert/emitter.h"

#include "common/base/text_order.h"
#include "common/folded/writer.h"

/*
 * A node's own line and its children's need not be neighbours: "f 2" comes between "f" and "f;g".
 * So each is a task of its own, and tasks go in the order of "LABEL" and "LABEL;".
 */
struct task {
	struct text label;
	bool for_children;
	uint32_t node;
	uint32_t prefix; /* The length of the stack before this frame. */
};

struct emitter {
	const struct call_tree *tree;
	const struct intern *labels;
	VEC(struct task) tasks; /* The next is last. */
	struct buf stack;
};

/* Returns -1 past the end. */
static int
byte_at(const struct task *t, size_t i)
{
	if (i < t->label.len)
		return (unsigned char)t->label.ptr[i];
	return t->for_children ? ';' : -1;
}

static int
last_first(const void *left, const void *right)
{
	const struct task *a = left, *b = right;
	const size_t common = text_common(a->label, b->label);

	return byte_at(b, common) - byte_at(a, common);
}

static void
plan_siblings(struct emitter *e, uint32_t node)
{
	const size_t first = e->tasks.len;
	const uint32_t prefix = (uint32_t)e->stack.len;

	for (; node != NONE; node = e->tree->nodes.at[node].next_sibling) {
		const struct tree_node *n = &e->tree->nodes.at[node];
		const struct text label = intern_text(e->labels, n->label);

		if (n->first_child != NONE)
			VEC_PUSH(e->tasks, (struct task){ label, true, node, prefix });
		if (n->end != NONE)
			VEC_PUSH(e->tasks, (struct task){ label, false, node, prefix });
	}
	if (e->tasks.len > first + 1)
		array_sort(
		    e->tasks.at + first, e->tasks.len - first, sizeof(struct task), last_first);
}

void
emitter_write(const struct call_tree *tree, const struct intern *labels)
{
	struct emitter e = { .tree = tree, .labels = labels };

	plan_siblings(&e, tree->nodes.len > 0 ? 0 : NONE);
	while (e.tasks.len > 0) {
		const struct task task = e.tasks.at[--e.tasks.len];
		const struct tree_node *n = &tree->nodes.at[task.node];

		e.stack.len = task.prefix;
		buf_add(&e.stack, task.label);
		if (task.for_children) {
			buf_add_byte(&e.stack, ';');
			plan_siblings(&e, n->first_child);
		} else {
			writer_line(buf_text(&e.stack), tree->ends.at[n->end].self, 1);
		}
	}
	free(e.tasks.at);
	free(e.stack.at);
}
