#include "common/folded/sanitize.h"

#include "common/base/utf8.h"
#include "common/folded/line.h"

static bool
is_plain(char c)
{
	return c > ' ' && c <= '~' && c != ';';
}

void
sanitize_text(struct buf *out, struct text raw)
{
	const size_t start = out->len;

	while (raw.len > 0) {
		const size_t plain = text_span(raw, is_plain);

		buf_add(out, text_slice(raw, 0, plain));
		raw = text_from(raw, plain);
		if (raw.len == 0)
			break;
		uint32_t c = utf8_take(&raw);

		if (utf8_is_control(c))
			c = ' ';
		if (out->len > start || (c != ' ' && c != 0xfeff))
			utf8_add(out, c == ';' ? ':' : c);
	}
	while (out->len > start && VEC_LAST(*out) == ' ')
		out->len--;
}

static bool
is_balanced(struct text path)
{
	size_t depth = 0;

	for (size_t i = 0; i < path.len; i++) {
		depth += path.ptr[i] == '(';
		if (path.ptr[i] == ')' && depth-- == 0)
			return false;
	}
	return depth == 0;
}

/* A path is found by matching parentheses, so unbalanced ones are escaped, as in a URL. */
static void
clean_path(struct sanitizer *s, struct text raw)
{
	s->path.len = s->frame.len = 0;
	sanitize_text(&s->frame, raw);
	const struct text path = buf_text(&s->frame);
	const bool balanced = is_balanced(path);

	if (path.len > 0 && !frame_is_path(path))
		buf_add(&s->path, TEXT("./"));
	for (size_t i = 0; i < path.len; i++) {
		if (!balanced && (path.ptr[i] == '(' || path.ptr[i] == ')'))
			buf_add(&s->path, path.ptr[i] == '(' ? TEXT("%28") : TEXT("%29"));
		else
			buf_add_byte(&s->path, path.ptr[i]);
	}
}

/* Joins a bare name to what would be read as its path. It may look like two dialects at once. */
static void
hide_path(struct buf *name)
{
	for (size_t end; (end = frame_parse(buf_text(name)).name.len) < name->len;) {
		const size_t open = frame_find_opening(buf_text(name));

		if (open != NOT_FOUND && open > end && name->at[open - 1] == ' ') {
			name->at[open - 1] = '_';
			continue;
		}
		for (size_t i = end; i < name->len; i++)
			if (text_starts(text_from(buf_text(name), i), TEXT(" - ")))
				name->at[i] = '_';
	}
}

/* Flame graph renderers read a leaf that ends in a number as half of a diff. */
static void
hide_number(struct buf *frame)
{
	const size_t space = text_find_last(buf_text(frame), TEXT(" "));
	struct count unused;

	if (space == NOT_FOUND)
		return;
	const enum count_syntax syntax =
	    count_parse(text_from(buf_text(frame), space + 1), 0, &unused);
	if (syntax != COUNT_NO_NUMBER && syntax != COUNT_MALFORMED)
		frame->at[space] = '_';
}

struct text
sanitize_frame(struct sanitizer *s, const struct frame *raw, enum level level)
{
	struct frame f = *raw;

	s->name.len = 0;
	sanitize_text(&s->name, raw->name);
	if (s->name.len == 0)
		buf_add(&s->name, TEXT(FRAME_ANONYMOUS));
	clean_path(s, raw->path);
	if (s->path.len == 0 || level == LEVEL_NAME)
		hide_path(&s->name);
	f.name = buf_text(&s->name);
	f.path = buf_text(&s->path);
	s->frame.len = s->key.len = 0;
	frame_format(&s->frame, &f);
	frame_key(&s->key, buf_text(&s->frame), level);
	hide_number(&s->key);
	sanitize_stack(&s->key);
	return buf_text(&s->key);
}

bool
sanitize_would_change(struct text stack)
{
	return stack.len == 0 || line_trim(stack).len < stack.len || line_is_comment(stack);
}

void
sanitize_stack(struct buf *stack)
{
	const struct text t = line_trim(buf_text(stack));

	if (t.len == 0) {
		buf_set(stack, TEXT(NO_STACK));
		return;
	}
	memmove(stack->at, t.ptr, t.len);
	stack->len = t.len;
	if (!line_is_comment(buf_text(stack)))
		return;
	if (stack->len == 1)
		buf_add_byte(stack, '_');
	stack->at[1] = '_';
}

void
sanitizer_free(struct sanitizer *s)
{
	free(s->name.at);
	free(s->path.at);
	free(s->frame.at);
	free(s->key.at);
}
