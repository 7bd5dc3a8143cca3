#include "cmd/foldmap/classes.h"

#include "common/base/utf8.h"

#define WIDTH(literal) (uint32_t)(sizeof(literal) - 1)

enum { MINIFIED_MAX = 3 };

/* How far the script's lines and columns have been counted. */
struct cursor {
	struct text rest;
	uint32_t line, column;
};

static bool
is_in_word(char c)
{
	return is_alnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* Moves forward to a place, and returns its column. */
static uint32_t
column_of(struct cursor *at, const char *place)
{
	while (at->rest.ptr < place) {
		const uint32_t lead = (unsigned char)at->rest.ptr[0];
		uint32_t c = lead;

		if (lead < 0x80)
			at->rest = text_from(at->rest, 1);
		else
			c = utf8_take(&at->rest);
		at->column += c > 0xffff ? 2 : 1;
		if (c == '\n' || c == 0x2028 || c == 0x2029 ||
		    (c == '\r' && !text_starts(at->rest, TEXT("\n")))) {
			at->line++;
			at->column = 0;
		}
	}
	return at->column;
}

static struct text
take_word(struct text *t)
{
	*t = text_from(*t, text_span(*t, is_blank));
	const struct text word = text_slice(*t, 0, text_span(*t, is_in_word));
	*t = text_from(*t, word.len);
	return word;
}

/* Gives B for code that ends in "B=", and otherwise nothing. */
static struct text
binding_before(struct text code)
{
	code.len -= text_span_back(code, is_blank);
	if (!text_ends(code, TEXT("=")))
		return TEXT("");
	code.len--;
	code.len -= text_span_back(code, is_blank);
	return text_from(code, code.len - text_span_back(code, is_in_word));
}

static void
add_constructor(struct classes *all, const struct cursor *at, struct class_start start)
{
	if (pairs_add(&all->constructors, at->line, at->column) == all->starts.len)
		VEC_PUSH(all->starts, start);
}

/* Reads around the word "class". A class with no constructor of its own has one at that word. */
static void
read_start(struct classes *all, struct cursor *at, struct text before, struct text after,
    struct class_start *start)
{
	const struct text binding = binding_before(before);
	struct text name = take_word(&after), next = name;

	if (name.len == 0 || TEXT_IS(name, "extends"))
		name = binding;
	else
		next = take_word(&after);
	if (!TEXT_IS(next, "extends") && (next.len > 0 || !text_starts(after, TEXT("{"))))
		return;
	start->name = intern_add(&all->names, name);
	start->binding = binding.len > 0 ? column_of(at, binding.ptr) : NONE;
	(void)column_of(at, before.ptr + before.len);
	const struct cursor keyword = *at;
	start->column =
	    name.ptr == binding.ptr || name.len == 0 ? start->binding : column_of(at, name.ptr);
	start->line = at->line;
	add_constructor(all, &keyword, *start);
}

/* The code is not parsed: a constructor goes with the last class, if V8's name bears that out. */
void
classes_scan(struct classes *all, struct text code)
{
	struct cursor at = { code, 0, 0 };
	struct class_start start = { .name = NONE };

	for (size_t i = 0, skip = 0;
	     (skip = text_find(text_from(code, i), TEXT("c"))) != NOT_FOUND;) {
		const struct text before = text_slice(code, 0, i + skip);
		struct text after = text_from(code, before.len);
		const struct text word = take_word(&after);

		i = before.len + word.len;
		if (before.len > 0 && is_in_word(before.ptr[before.len - 1]))
			continue;
		if (TEXT_IS(word, "class")) {
			read_start(all, &at, before, after, &start);
		} else if (TEXT_IS(word, "constructor") && take_word(&after).len == 0 &&
		    text_starts(after, TEXT("(")) && start.name != NONE) {
			(void)column_of(&at, after.ptr);
			add_constructor(all, &at, start);
		}
	}
}

static struct text
name_at(const struct sourcemap *map, uint32_t line, uint32_t column)
{
	const struct segment *s = segments_find(&map->segments, line, column);

	return s != NULL && s->column == column ? sourcemap_name(map, s) : TEXT("");
}

static struct text
name_by_script(const struct sourcemap *map, const struct class_start *start)
{
	const struct text own = name_at(map, start->line, start->column),
			  binding = name_at(map, start->line, start->binding);

	/* esbuild turns "class A" into "var A = class _A". */
	return text_starts(own, TEXT("_")) && text_equal(text_from(own, 1), binding) ? binding
										     : own;
}

static bool
on_one_source_line(const struct segment *a, const struct segment *b)
{
	return a->source == b->source && a->source_line == b->source_line;
}

/* Whether a segment is the name after a keyword as long as "class", and as long as V8's name. */
static bool
is_declared(const struct segment *keyword, const struct segment *name, size_t len)
{
	const uint32_t width = name[1].column - name->column;

	return name->name != NONE && keyword->name == NONE && on_one_source_line(keyword, name) &&
	    name->source_column == keyword->source_column + WIDTH("class ") &&
	    (width == len || width == len + 1 || width == len + WIDTH(" extends "));
}

/*
 * A function with a minified name, after a token as long as "constructor", is one. Its class is
 * declared on the nearest source line that is indented less, or else just before it.
 */
static struct text
name_by_layout(const struct sourcemap *map, const struct frame *f, uint32_t line, uint32_t column)
{
	const struct segment *first = map->segments.at,
			     *token = segments_find(&map->segments, line, column - 1);

	if (f->name.len > MINIFIED_MAX || token == NULL || token->source == NONE ||
	    token->column + WIDTH("constructor") != column)
		return TEXT("");
	for (const struct segment *s = token; s > first && s[-1].source == token->source;) {
		s--;
		if (s->source_column >= token->source_column &&
		    s->source_column != WIDTH("export ") &&
		    s->source_column != WIDTH("export default "))
			continue;
		/* esbuild puts the name first, as "A=class". */
		if (s > first && is_declared(s, s - 1, f->name.len))
			return sourcemap_name(map, s - 1);
		if (s + 1 < token && is_declared(s, s + 1, f->name.len))
			return sourcemap_name(map, s + 1);
		if (s == first || !on_one_source_line(s, s - 1))
			break;
	}
	return TEXT("");
}

struct text
classes_name(const struct classes *all, const struct sourcemap *map, const struct frame *f)
{
	const uint32_t line = (uint32_t)f->line - 1, column = (uint32_t)f->column - 1,
		       id = pairs_find(&all->constructors, line, column);

	if (id != NONE && all->starts.at[id].name == intern_find(&all->names, f->name))
		return name_by_script(map, &all->starts.at[id]);
	return all->starts.len == 0 ? name_by_layout(map, f, line, column) : TEXT("");
}

void
classes_free(struct classes *all)
{
	intern_free(&all->names);
	pairs_free(&all->constructors);
	free(all->starts.at);
}
