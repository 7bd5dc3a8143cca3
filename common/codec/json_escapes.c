#include "common/codec/json_escapes.h"

enum { UNIT_BYTES = 6, PAIR_BYTES = 12 };

/* Returns the code unit of a \uXXXX at the offset, or 0. */
static uint64_t
unit_at(struct text raw, size_t i)
{
	uint64_t unit = 0;

	if (i + UNIT_BYTES > raw.len || !text_starts(text_from(raw, i), TEXT("\\u")) ||
	    !text_to_unsigned(text_slice(raw, i + 2, i + UNIT_BYTES), 16, &unit))
		return 0;
	return unit;
}

size_t
escapes_repair(char *raw, size_t len, bool last)
{
	const struct text all = { raw, len };

	for (size_t i = 0; i < len;) {
		const char *backslash = memchr(raw + i, '\\', len - i);

		if (backslash == NULL)
			break;
		i = (size_t)(backslash - raw);
		if (!last && len - i < PAIR_BYTES)
			return i;
		const uint64_t unit = unit_at(all, i);

		if (unit >> 10 == 0xd800 >> 10 &&
		    unit_at(all, i + UNIT_BYTES) >> 10 == 0xdc00 >> 10) {
			i += PAIR_BYTES;
			continue;
		}
		if (unit >> 11 == 0xd800 >> 11) {
			memset(raw + i + 2, 'f', 3);
			raw[i + UNIT_BYTES - 1] = 'd';
		}
		i += 2;
	}
	return len;
}

static bool
is_backslash(char c)
{
	return c == '\\';
}

size_t
escapes_find_quote(struct text raw)
{
	for (size_t from = 0; from < raw.len;) {
		const char *quote = memchr(raw.ptr + from, '"', raw.len - from);

		if (quote == NULL)
			break;
		const size_t at = (size_t)(quote - raw.ptr);
		if (text_span_back(text_slice(raw, from, at), is_backslash) % 2 == 0)
			return at;
		from = at + 1;
	}
	return NOT_FOUND;
}
