#include "cmd/jfr2folded/frames.h"

#include "common/base/array.h"
#include "common/convert/native.h"
#include "common/frame/package.h"
#include "common/frame/path.h"

/* Drops what changes with each run from a name such as "Shop$$Lambda$87+0x7f10/688726285". */
static struct text
stable_class_name(struct text name)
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

static void
replace_byte(struct buf *b, char from, char to)
{
	for (size_t i = 0; i < b->len; i++)
		if (b->at[i] == from)
			b->at[i] = to;
}

/* A class's source is taken to be that of its outermost one: "org/shop/Shop.java". */
static void
set_source(struct buf *path, struct text class)
{
	buf_set(path, class);
	replace_byte(path, '.', '/');
	const struct text simple = path_base(buf_text(path));
	const size_t lead = MIN(simple.len, 1);

	path->len -= simple.len - lead - text_before(text_from(simple, lead), TEXT("$")).len;
	buf_add_string(path, ".java");
}

/* For a symbol that it lacks, async-profiler has the path of the library, or an address. */
static uint32_t
spell_native(struct frames *f, bool in_kernel)
{
	struct native_frame native = { TEXT(""), buf_text(&f->name),
		in_kernel ? TEXT(PACKAGE_KERNEL) : buf_text(&f->holder), TEXT("") };

	if (native.module.len == 0 && text_starts(native.symbol, TEXT("/")))
		native.module = path_base(native.symbol);
	if (text_listed("/|0x", native.symbol, text_starts))
		native.symbol = TEXT("");
	return native_label(f->stacks, &native);
}

/* async-profiler gives machine code a descriptor that no method has, and its module as a class. */
static uint32_t
spell_method(struct frames *f, struct value method, uint32_t line)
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
		return spell_native(f, in_kernel);
	f->holder.len = stable_class_name(buf_text(&f->holder)).len;
	if (f->lines)
		set_source(&f->path, buf_text(&f->holder));
	replace_byte(&f->holder, '/', '.');
	buf_add_byte(&f->holder, '.');
	buf_add(&f->holder, buf_text(&f->name));
	return stacks_label(f->stacks,
	    &(const struct frame){ buf_text(&f->holder), buf_text(&f->path),
		line > 0 ? (int64_t)line : NO_POSITION, NO_POSITION, false });
}

static uint32_t
label_of(struct frames *f, struct value frame)
{
	const struct chunk *c = f->chunk;
	const struct value method = chunk_field(c, frame, TEXT("method"));
	/* An int has 32 bits, and -1 stands for no line. */
	uint32_t line =
	    f->lines ? (uint32_t)chunk_number(c, chunk_field(c, frame, TEXT("lineNumber"))) : 0;

	line = line <= INT32_MAX ? line : 0;
	if (method.pooled == NONE)
		return spell_method(f, method, line);
	const uint32_t place =
	    f->lines ? pairs_add(&f->places, method.pooled, line) : method.pooled;
	const uint32_t label = id_map_get(&f->label_of_place, place);

	return label != NONE ? label
			     : id_map_set(&f->label_of_place, place, spell_method(f, method, line));
}

static bool
is_bracket(char c)
{
	return c == '[';
}

/* The JVM calls an array "[B" or "[[Ljava/lang/String;". */
uint32_t
frames_new(struct frames *f, struct value class)
{
	static const char *const primitives[] = { "Bbyte", "Cchar", "Ddouble", "Ffloat", "Iint",
		"Jlong", "Sshort", "Zboolean" };

	f->holder.len = 0;
	chunk_add_string(f->chunk, chunk_field(f->chunk, class, TEXT("name")), &f->holder);
	size_t dimensions = text_span(buf_text(&f->holder), is_bracket);
	struct text element = text_from(buf_text(&f->holder), dimensions);

	for (size_t i = 0; i < LENGTH(primitives) && dimensions > 0; i++)
		if (element.len == 1 && element.ptr[0] == primitives[i][0])
			element = text_of(primitives[i] + 1);
	if (text_ends(element, TEXT(";")) && text_take(&element, TEXT("L")))
		element.len--;
	buf_set(&f->name, TEXT("new "));
	buf_add(&f->name, element.len > 0 ? stable_class_name(element) : TEXT("?"));
	replace_byte(&f->name, '/', '.');
	while (dimensions-- > 0)
		buf_add_string(&f->name, "[]");
	return stacks_named(f->stacks, buf_text(&f->name));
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
		VEC_PUSH(f->labels, label_of(f, frame));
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
	pairs_free(&f->places);
	free(f->label_of_place.at);
	free(f->path.at);
	free(f->node_of_trace.at);
	free(f->labels.at);
	free(f->holder.at);
	free(f->name.at);
}
