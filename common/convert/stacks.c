#include "common/convert/stacks.h"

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
