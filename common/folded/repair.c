#include "common/folded/repair.h"

#include "common/base/count.h"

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

static size_t
strip_colours(char *line, size_t len)
{
	size_t kept = 0;

	for (size_t i = 0; i < len;) {
		const size_t code = colour_code((struct text){ line + i, len - i });

		if (code == 0)
			line[kept++] = line[i];
		i += MAX(code, 1);
	}
	return kept;
}

static bool
has_nuls_only_in_names(struct text line)
{
	struct count unused;

	line = text_trim(line);
	const size_t field = line.len - text_span_back(line, is_not_blank);

	return line.ptr[0] != '\0' && !text_has(line, TEXT("\0\0")) &&
	    !text_has(line, TEXT("\0 ")) &&
	    count_parse(text_from(line, field), 0, &unused) == COUNT_OK;
}

size_t
repair_line(char *line, size_t len, struct place place)
{
	if (is_coloured((struct text){ line, len }))
		len = strip_colours(line, len);
	if (memchr(line, '\0', len) == NULL)
		return len;
	if (!has_nuls_only_in_names((struct text){ line, len }))
		die_at(place, "a NUL byte: this is not folded text; %s",
		    len >= 4 && line[0] != line[1] &&
			    ((line[0] | line[2]) == 0 || (line[1] | line[3]) == 0)
			? "if it is UTF-16, save it with a byte order mark or as UTF-8"
			: "it looks binary");
	for (size_t i = 0; i < len; i++)
		if (line[i] == '\0')
			line[i] = ' ';
	return len;
}
