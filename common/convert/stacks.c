#include "common/convert/stacks.h"

#include "common/base/text_order.h"
#include "common/folded/writer.h"

uint32_t
stacks_label(struct stacks *s, const struct frame *frame)
{
	return intern_add(&s->labels, sanitize_frame(&s->sanitizer, frame, s->level));
}

uint32_t
stacks_named(struct stacks *s, struct text name)
{
	const struct frame frame = frame_named(name);

	return stacks_label(s, &frame);
}

uint32_t
stacks_bracketed(struct stacks *s, struct text name)
{
	const bool has_brackets = text_starts(name, TEXT("[")) && text_ends(name, TEXT("]"));

	buf_set(&s->scratch, has_brackets ? TEXT("") : TEXT("["));
	buf_add(&s->scratch, name);
	buf_add(&s->scratch, has_brackets ? TEXT("") : TEXT("]"));
	return stacks_named(s, buf_text(&s->scratch));
}

uint32_t
stacks_child(struct stacks *s, uint32_t parent, uint32_t label)
{
	if (level_merges(s->level) && parent != NONE &&
	    frame_key_merges(s->level, intern_text(&s->labels, label),
		intern_text(&s->labels, tree_label(&s->tree, parent))))
		return parent;
	return tree_child(&s->tree, parent, label);
}

uint32_t
stacks_idle(struct stacks *s)
{
	return stacks_child(s, NONE, intern_add(&s->labels, TEXT(FRAME_IDLE)));
}

uint32_t *
stacks_copy(struct stacks *s, const struct call_tree *numbered, const uint32_t *label_of)
{
	uint32_t *copies = array_ids(numbered->nodes.len);

	for (uint32_t node = 0; node < numbered->nodes.len; node++) {
		const uint32_t parent = tree_parent(numbered, node);

		copies[node] = stacks_child(s, parent != NONE ? copies[parent] : NONE,
		    label_of[tree_label(numbered, node)]);
	}
	return copies;
}

uint32_t
stacks_graft(struct stacks *s, uint32_t prefix, uint32_t node)
{
	if (node == NONE)
		return stacks_child(s, prefix, intern_add(&s->labels, TEXT(NO_STACK)));
	if (prefix == NONE)
		return node;
	for (; node != NONE && pairs_find(&s->grafts, prefix, node) == NONE;
	     node = tree_parent(&s->tree, node))
		VEC_PUSH(s->missing, node);
	uint32_t copy =
	    node != NONE ? s->node_of_graft.at[pairs_find(&s->grafts, prefix, node)] : prefix;

	while (s->missing.len > 0) {
		node = s->missing.at[--s->missing.len];
		copy = stacks_child(s, copy, tree_label(&s->tree, node));
		(void)pairs_add(&s->grafts, prefix, node);
		VEC_PUSH(s->node_of_graft, copy);
	}
	return copy;
}

void
stacks_check(struct stacks *s, const char *file)
{
	for (uint32_t node = (uint32_t)s->sizes.len; node < s->tree.nodes.len; node++) {
		const uint32_t parent = tree_parent(&s->tree, node);
		const struct stack_size above =
		    parent != NONE ? s->sizes.at[parent] : (struct stack_size){ 0, 0 };
		const size_t bytes =
		    above.bytes + intern_text(&s->labels, tree_label(&s->tree, node)).len + 1;

		if (above.frames >= LINE_FRAMES_MAX)
			die("%s: " LINE_TOO_DEEP, file);
		if (bytes + COUNT_TEXT_MAX > LINE_BYTES_MAX)
			die("%s: " LINE_TOO_LONG, file);
		VEC_PUSH(s->sizes, (struct stack_size){ above.frames + 1, (uint32_t)bytes });
	}
}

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

struct writing {
	const struct stacks *stacks;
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
plan_siblings(struct writing *w, uint32_t node)
{
	const size_t first = w->tasks.len;
	const uint32_t prefix = (uint32_t)w->stack.len;

	for (; node != NONE; node = w->stacks->tree.nodes.at[node].next_sibling) {
		const struct tree_node *n = &w->stacks->tree.nodes.at[node];
		const struct text label = intern_text(&w->stacks->labels, n->label);

		if (n->first_child != NONE)
			VEC_PUSH(w->tasks, (struct task){ label, true, node, prefix });
		if (n->end != NONE)
			VEC_PUSH(w->tasks, (struct task){ label, false, node, prefix });
	}
	if (w->tasks.len > first + 1)
		array_sort(
		    w->tasks.at + first, w->tasks.len - first, sizeof(struct task), last_first);
}

void
stacks_write(const struct stacks *s)
{
	const struct call_tree *tree = &s->tree;
	struct writing w = { .stacks = s };

	plan_siblings(&w, tree_first_root(tree));
	while (w.tasks.len > 0) {
		const struct task task = w.tasks.at[--w.tasks.len];
		const struct tree_node *n = &tree->nodes.at[task.node];

		w.stack.len = task.prefix;
		buf_add(&w.stack, task.label);
		if (task.for_children) {
			buf_add_byte(&w.stack, ';');
			plan_siblings(&w, n->first_child);
		} else {
			writer_line(buf_text(&w.stack), tree->ends.at[n->end].self, 1);
		}
	}
	free(w.tasks.at);
	free(w.stack.at);
}

void
stacks_free(struct stacks *s)
{
	tree_free(&s->tree);
	intern_free(&s->labels);
	sanitizer_free(&s->sanitizer);
	free(s->scratch.at);
	pairs_free(&s->grafts);
	free(s->node_of_graft.at);
	free(s->missing.at);
	free(s->sizes.at);
}
