#include "common/folded/colours.h"

static bool
is_parameter(char c)
{
	return is_digit(c) || c == ';';
}

/* Returns the length of a code that sets a colour, or clears the rest of the line; else 0. */
static size_t
colour_code(struct text t)
{
	if (!text_take(&t, TEXT("\033[")))
		return 0;
	const size_t n = text_span(t, is_parameter);

	return n < t.len && (t.ptr[n] == 'm' || t.ptr[n] == 'K') ? n + strlen("\033[m") : 0;
}

/* A colour that is never reset was not added by a filter, and may be part of a name. */
static bool
is_coloured(struct text line)
{
	return text_has(line, TEXT("\033[m")) || text_has(line, TEXT("\033[0m")) ||
	    text_has(line, TEXT("\033[00m"));
}

size_t
colours_strip(char *line, size_t len)
{
	size_t kept = 0;

	if (!is_coloured((struct text){ line, len }))
		return len;
	for (size_t i = 0; i < len;) {
		const size_t code = colour_code((struct text){ line + i, len - i });

		if (code == 0)
			line[kept++] = line[i];
		i += MAX(code, 1);
	}
	return kept;
}
