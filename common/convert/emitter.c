#include "common/convert/emitter.h"

#include "common/folded/writer.h"

/*
 * A node's own line and its children's need not be neighbours: "f 2" comes between "f" and "f;g".
 * So each is a task of its own, and tasks go in the order of "LABEL" and "LABEL;".
 */
struct task {
	uint32_t rank, node;
	uint32_t prefix; /* The length of the stack before this frame. */
};

struct emitter {
	const struct call_tree *tree;
	struct intern starts; /* Label n gives the texts 2n and 2n + 1. */
	uint32_t *start_of_rank, *rank_of_start;
	VEC(struct task) tasks; /* The next is last. */
	struct buf stack;
};

static void
rank_labels(struct emitter *e, const struct intern *labels)
{
	for (uint32_t i = 0; i < intern_count(labels); i++) {
		buf_set(&e->stack, intern_text(labels, i));
		(void)intern_add(&e->starts, buf_text(&e->stack));
		buf_add_byte(&e->stack, ';');
		(void)intern_add(&e->starts, buf_text(&e->stack));
	}
	e->stack.len = 0;
	e->start_of_rank = intern_sorted(&e->starts);
	e->rank_of_start = array_ids(intern_count(&e->starts));
	for (uint32_t rank = 0; rank < intern_count(&e->starts); rank++)
		e->rank_of_start[e->start_of_rank[rank]] = rank;
}

static int
by_falling_rank(const void *a, const void *b)
{
	return ORDER(((const struct task *)b)->rank, ((const struct task *)a)->rank);
}

static void
plan_siblings(struct emitter *e, uint32_t node)
{
	const size_t first = e->tasks.len;
	const uint32_t prefix = (uint32_t)e->stack.len;

	for (; node != NONE; node = e->tree->nodes.at[node].next_sibling) {
		const struct tree_node *n = &e->tree->nodes.at[node];
		const uint32_t *ranks = &e->rank_of_start[2 * (size_t)n->label];

		if (n->end != NONE)
			VEC_PUSH(e->tasks, (struct task){ ranks[0], node, prefix });
		if (n->first_child != NONE)
			VEC_PUSH(e->tasks, (struct task){ ranks[1], node, prefix });
	}
	if (e->tasks.len > first + 1)
		array_sort(e->tasks.at + first, e->tasks.len - first, sizeof(struct task),
		    by_falling_rank);
}

void
emitter_write(const struct call_tree *tree, const struct intern *labels)
{
	struct emitter e = { .tree = tree };

	rank_labels(&e, labels);
	plan_siblings(&e, tree->nodes.len > 0 ? 0 : NONE);
	while (e.tasks.len > 0) {
		const struct task task = e.tasks.at[--e.tasks.len];
		const struct tree_node *n = &tree->nodes.at[task.node];
		const uint32_t start = e.start_of_rank[task.rank];

		e.stack.len = task.prefix;
		buf_add(&e.stack, intern_text(&e.starts, start));
		if (start % 2 == 0)
			writer_line(buf_text(&e.stack), tree->ends.at[n->end].self, 1);
		else
			plan_siblings(&e, n->first_child);
	}
	intern_free(&e.starts);
	free(e.start_of_rank);
	free(e.rank_of_start);
	free(e.tasks.at);
	free(e.stack.at);
}
