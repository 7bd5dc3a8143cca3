#include "cmd/foldmap/link.h"

/*
 * As in ECMA-426, only the comments after the last code count. A string or template that held one
 * would have to end after it, so it is enough to read backwards and stop at what could end one.
 */

static bool
ends_in_line_break(struct text t)
{
	return (t.len > 0 && !is_in_line(t.ptr[t.len - 1])) || text_ends(t, TEXT("\xe2\x80\xa8")) ||
	    text_ends(t, TEXT("\xe2\x80\xa9"));
}

static struct text
without_last_spaces(struct text t)
{
	static const char *const spaces[] = { " ", "\n", "\r", "\t", "\v", "\f", "\xc2\xa0",
		"\xe2\x80\xa8", "\xe2\x80\xa9", "\xef\xbb\xbf" };

	for (size_t i = 0; i < LENGTH(spaces);) {
		const bool found = text_ends(t, text_of(spaces[i]));

		t.len -= found ? strlen(spaces[i]) : 0;
		i = found ? 0 : i + 1;
	}
	return t;
}

static bool
is_in_url(char c)
{
	return !is_space(c) && c != '`' && c != '\0';
}

static bool
has_quotes(struct text t)
{
	return text_has(t, TEXT("\"")) || text_has(t, TEXT("'"));
}

/* Takes a comment without its delimiters. */
static bool
is_link(struct text comment, struct text *url)
{
	if (!text_take(&comment, TEXT("#")) && !text_take(&comment, TEXT("@")))
		return false;
	*url = text_trim(without_last_spaces(comment));
	return text_take(url, TEXT("sourceMappingURL=")) && text_span(*url, is_in_url) == url->len;
}

/* Only a comment that directly ends the line is found, since the code is not parsed. */
static struct text
link_after_code(struct text line)
{
	const size_t key = text_find_last(line, TEXT("sourceMappingURL=")),
		     start = key != NOT_FOUND ? text_find_last(text_slice(line, 0, key), TEXT("//"))
					      : NOT_FOUND;
	struct text url;

	return start != NOT_FOUND && is_link(text_from(line, start + 2), &url) && !has_quotes(url)
	    ? url
	    : TEXT("");
}

struct text
link_find(struct text code)
{
	struct text before = code, url;

	while ((code = without_last_spaces(code)).len > 0) {
		if (before.len >= code.len)
			for (before = code; before.len > 0 && !ends_in_line_break(before);)
				before.len--;
		const struct text line = text_trim(text_from(code, before.len));

		if (text_starts(line, TEXT("//")) && !text_has(line, TEXT("*/"))) {
			/* A string goes on past a line that ends in a backslash. */
			if (text_has(line, TEXT("`")) ||
			    (has_quotes(line) &&
				text_ends(without_last_spaces(before), TEXT("\\"))))
				break;
			if (is_link(text_from(line, 2), &url))
				return url;
			code = before;
		} else if (text_ends(code, TEXT("*/"))) {
			const size_t end = code.len - 2;

			code.len = text_find_last(text_slice(code, 0, end), TEXT("/*"));
			if (code.len == NOT_FOUND)
				break;
			if (is_link(text_slice(code, code.len + 2, end), &url) && !has_quotes(url))
				return url;
		} else {
			return link_after_code(line);
		}
	}
	return TEXT("");
}
