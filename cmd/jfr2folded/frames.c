#include "cmd/jfr2folded/frames.h"

#include "common/base/array.h"
#include "common/convert/native.h"
#include "common/frame/package.h"

/* Drops what changes with each run from a name such as "Shop$$Lambda$87+0x7f10/688726285". */
static struct text
steady_class_name(struct text name)
{
	for (;;) {
		const struct text before_hex =
		    text_slice(name, 0, name.len - text_span_back(name, is_hex));
		const size_t stem = text_ends(before_hex, TEXT("0x"))
		    ? before_hex.len - strlen("0x")
		    : name.len - text_span_back(name, is_digit);

		if (stem == 0 || stem == name.len ||
		    !text_listed("+|/|.|$$Lambda$", text_slice(name, 0, stem), text_ends))
			return name;
		name.len = stem - 1;
	}
}

/* async-profiler gives machine code a descriptor that no method has, and its module as a class. */
static uint32_t
spell_method(struct frames *f, struct value method)
{
	const struct chunk *c = f->chunk;

	f->holder.len = f->name.len = 0;
	chunk_add_string(c, chunk_field(c, method, TEXT("descriptor")), &f->name);
	const bool is_native = text_listed("()L;|(Lk;)L;", buf_text(&f->name), text_equal),
		   in_kernel = TEXT_IS(buf_text(&f->name), "(Lk;)L;");

	f->name.len = 0;
	chunk_add_string(c, chunk_field(c, method, TEXT("name")), &f->name);
	chunk_add_string(
	    c, chunk_field(c, chunk_field(c, method, TEXT("type")), TEXT("name")), &f->holder);
	if (is_native || f->holder.len == 0)
		return native_label(f->stacks,
		    &(const struct native_frame){ TEXT(""), buf_text(&f->name),
			in_kernel ? TEXT(PACKAGE_KERNEL) : buf_text(&f->holder) },
		    false);
	f->holder.len = steady_class_name(buf_text(&f->holder)).len;
	for (size_t i = 0; i < f->holder.len; i++)
		if (f->holder.at[i] == '/')
			f->holder.at[i] = '.';
	buf_add_byte(&f->holder, '.');
	buf_add(&f->holder, buf_text(&f->name));
	return stacks_named(f->stacks, buf_text(&f->holder));
}

static uint32_t
label_of(struct frames *f, struct value method)
{
	uint32_t label = id_map_get(&f->label_of_method, method.pooled);

	if (label == NONE)
		label = spell_method(f, method);
	return method.pooled != NONE ? id_map_set(&f->label_of_method, method.pooled, label)
				     : label;
}

bool
frames_are_truncated(const struct frames *f, struct value stack_trace)
{
	return chunk_number(f->chunk, chunk_field(f->chunk, stack_trace, TEXT("truncated"))) != 0;
}

uint32_t
frames_node(struct frames *f, struct value stack_trace)
{
	const struct chunk *c = f->chunk;
	uint32_t node = id_map_get(&f->node_of_trace, stack_trace.pooled);

	if (node != NONE)
		return node;
	f->labels.len = 0;
	for (struct value frame = chunk_field(c, stack_trace, TEXT("frames")); frame.items > 0;
	     chunk_next_item(c, &frame))
		VEC_PUSH(f->labels, label_of(f, chunk_field(c, frame, TEXT("method"))));
	if (frames_are_truncated(f, stack_trace))
		VEC_PUSH(f->labels, stacks_named(f->stacks, TEXT(FRAME_TRUNCATED)));
	while (f->labels.len > 0)
		node = stacks_child(f->stacks, node, f->labels.at[--f->labels.len]);
	return stack_trace.pooled != NONE ? id_map_set(&f->node_of_trace, stack_trace.pooled, node)
					  : node;
}

void
frames_free(struct frames *f)
{
	free(f->label_of_method.at);
	free(f->node_of_trace.at);
	free(f->labels.at);
	free(f->holder.at);
	free(f->name.at);
}
