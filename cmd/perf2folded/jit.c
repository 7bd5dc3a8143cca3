#include "cmd/perf2folded/jit.h"

#include "common/frame/path.h"

static bool
is_tier_mark(char c)
{
	return c == '~' || c == '^' || c == '+' || c == '*' || c == '\'';
}

/* Both a name and a path can hold spaces, so the path starts where one looks to. */
static size_t
space_before_path(struct text t)
{
	for (size_t i = 0; i < t.len; i++) {
		const struct text rest = text_from(t, i + 1);

		if (t.ptr[i] == ' ' &&
		    (i == 0 || path_is_absolute(rest) ||
			text_listed("file:|node:|http:|https:|webpack", rest, text_starts)))
			return i;
	}
	return text_find_last(t, TEXT(" "));
}

/* "NAME PATH:LINE:COLUMN", once the prefix has gone. */
static struct frame
parse_v8(struct text t, struct buf *scratch)
{
	t = text_from(t, text_span(t, is_tier_mark));
	const size_t space = space_before_path(t);
	struct frame f = frame_named(t);

	if (space == NOT_FOUND)
		return f;
	f.name.len = space;
	frame_parse_location(&f, text_from(t, space + 1));
	if (f.line == NO_POSITION && space > 0)
		return frame_named(t);
	path_from_url(scratch, f.path);
	f.path = buf_text(scratch);
	return f;
}

/* "Lpkg/Class;::method", perhaps followed by "->" and those that were inlined into it. */
static struct frame
parse_java(struct text t, struct buf *scratch)
{
	while (t.len > 0) {
		const size_t arrow = text_find(t, TEXT("->"));
		struct text method =
		    text_slice(t, 0, arrow != NOT_FOUND ? arrow + strlen("->") : t.len);
		const size_t semicolon = text_find(method, TEXT(";"));

		t = text_from(t, method.len);
		if (semicolon != NOT_FOUND && method.ptr[0] == 'L') {
			buf_add(scratch, text_slice(method, 1, semicolon));
			method = text_from(method, semicolon + 1);
		}
		buf_add(scratch, method);
	}
	return frame_named(buf_text(scratch));
}

struct frame
jit_parse(struct text symbol, struct buf *scratch)
{
	struct frame f = frame_named(symbol);

	scratch->len = 0;
	if (text_listed("JS:|LazyCompile:|Function:|InterpretedFunction:|Script:|Eval:", symbol,
		text_starts) &&
	    !text_starts(text_from(symbol, text_find(symbol, TEXT(":"))), TEXT("::")))
		return parse_v8(text_from(symbol, text_find(symbol, TEXT(":")) + 1), scratch);
	if (text_starts(symbol, TEXT("L")) &&
	    (text_has(symbol, TEXT(";::")) || text_has(symbol, TEXT(";."))))
		return parse_java(symbol, scratch);
	if (text_take(&symbol, TEXT("RegExp:"))) {
		buf_add(scratch, TEXT("RegExp: "));
		buf_add(scratch, symbol);
		f.name = buf_text(scratch);
	} else if (text_take(&symbol, TEXT("py::")) && text_has(symbol, TEXT(":"))) {
		f.name = text_slice(symbol, 0, text_find(symbol, TEXT(":")));
		f.path = text_from(symbol, f.name.len + 1);
	}
	return f;
}
