#include "common/convert/emitter.h"

#include "common/folded/line.h"
#include "common/io/output.h"

/*
 * A node's own line and its children's need not be neighbours: "f 2" comes between "f" and "f;g".
 * So each is a task of its own, and tasks go in the order of "LABEL" and "LABEL;".
 */
struct task {
	uint32_t rank, node;
	uint32_t prefix; /* The length of the stack before this frame. */
};

struct emitter {
	struct calltree *tree;
	struct intern starts; /* Label n gives the texts 2n and 2n + 1. */
	uint32_t *start_of_rank, *rank_of_start;
	uint32_t *first_child, *next_sibling, *weight_of;
	VEC(struct task) tasks; /* The next is last. */
	struct ids group;
	struct buf stack;
};

void
calltree_check(const struct calltree *tree, size_t first, const char *file)
{
	struct size {
		uint32_t frames, bytes;
	} *sizes = mem_resize(NULL, tree->nodes.len - first, sizeof(*sizes));

	for (size_t i = first; i < tree->nodes.len; i++) {
		const struct call node = tree->nodes.at[i];
		const struct size above =
		    node.parent != NONE ? sizes[node.parent - first] : (struct size){ 0, 0 };
		const size_t bytes = above.bytes + intern_text(&tree->labels, node.label).len + 1;

		if (above.frames >= LINE_FRAMES_MAX)
			die("%s: " LINE_TOO_DEEP, file);
		if (bytes + COUNT_TEXT_MAX > LINE_BYTES_MAX)
			die("%s: " LINE_TOO_LONG, file);
		sizes[i - first] = (struct size){ above.frames + 1, (uint32_t)bytes };
	}
	free(sizes);
}

static void
rank_labels(struct emitter *e)
{
	for (uint32_t i = 0; i < intern_count(&e->tree->labels); i++) {
		buf_set(&e->stack, intern_text(&e->tree->labels, i));
		(void)intern_add(&e->starts, buf_text(&e->stack));
		buf_add_byte(&e->stack, ';');
		(void)intern_add(&e->starts, buf_text(&e->stack));
	}
	e->stack.len = 0;
	e->start_of_rank = intern_sorted(&e->starts);
	e->rank_of_start = mem_ids(intern_count(&e->starts));
	for (uint32_t rank = 0; rank < intern_count(&e->starts); rank++)
		e->rank_of_start[e->start_of_rank[rank]] = rank;
}

/* The roots become the children of one more node, after the last. */
static void
link_nodes(struct emitter *e)
{
	struct calltree *tree = e->tree;
	const uint32_t n = (uint32_t)tree->nodes.len;

	e->first_child = mem_ids((size_t)n + 1);
	e->next_sibling = mem_ids(n);
	e->weight_of = mem_ids(n);
	for (uint32_t i = 0; i < n; i++) {
		uint32_t *first = &e->first_child[MIN(tree->nodes.at[i].parent, n)];

		e->next_sibling[i] = *first;
		*first = i;
	}
	for (uint32_t i = 0; i < tree->weights.len; i++) {
		struct call_weight *w = &tree->weights.at[i];

		if (e->weight_of[w->node] != NONE)
			w->count =
			    count_plus(w->count, tree->weights.at[e->weight_of[w->node]].count);
		e->weight_of[w->node] = i;
	}
	VEC_PUSH(e->group, n);
}

static int
by_falling_rank(const void *a, const void *b)
{
	return ORDER(((const struct task *)b)->rank, ((const struct task *)a)->rank);
}

static void
plan_children(struct emitter *e)
{
	const size_t first = e->tasks.len;
	const uint32_t prefix = (uint32_t)e->stack.len;

	for (size_t i = 0; i < e->group.len; i++) {
		for (uint32_t node = e->first_child[e->group.at[i]]; node != NONE;
		     node = e->next_sibling[node]) {
			const uint32_t *ranks =
			    &e->rank_of_start[2 * (size_t)e->tree->nodes.at[node].label];

			if (e->weight_of[node] != NONE)
				VEC_PUSH(e->tasks, (struct task){ ranks[0], node, prefix });
			if (e->first_child[node] != NONE)
				VEC_PUSH(e->tasks, (struct task){ ranks[1], node, prefix });
		}
	}
	if (e->tasks.len > first + 1)
		mem_sort(e->tasks.at + first, e->tasks.len - first, sizeof(struct task),
		    by_falling_rank);
}

static void
write_group(const struct emitter *e)
{
	struct count sum = { 0 };

	for (size_t i = 0; i < e->group.len; i++)
		sum = count_plus(sum, e->tree->weights.at[e->weight_of[e->group.at[i]]].count);
	output_folded(buf_text(&e->stack), &sum, 1);
}

void
calltree_write(struct calltree *tree)
{
	struct emitter e = { .tree = tree };

	rank_labels(&e);
	link_nodes(&e);
	plan_children(&e);
	while (e.tasks.len > 0) {
		const struct task task = VEC_LAST(e.tasks);
		const uint32_t start = e.start_of_rank[task.rank];

		e.group.len = 0;
		for (; e.tasks.len > 0 && VEC_LAST(e.tasks).rank == task.rank &&
		     VEC_LAST(e.tasks).prefix == task.prefix;
		     e.tasks.len--)
			VEC_PUSH(e.group, VEC_LAST(e.tasks).node);
		e.stack.len = task.prefix;
		buf_add(&e.stack, intern_text(&e.starts, start));
		if (start % 2 == 0)
			write_group(&e);
		else
			plan_children(&e);
	}
	intern_free(&e.starts);
	free(e.start_of_rank);
	free(e.rank_of_start);
	free(e.first_child);
	free(e.next_sibling);
	free(e.weight_of);
	free(e.tasks.at);
	free(e.group.at);
	free(e.stack.at);
}

void
calltree_free(struct calltree *tree)
{
	intern_free(&tree->labels);
	VEC_FREE(tree->nodes);
	VEC_FREE(tree->weights);
}
