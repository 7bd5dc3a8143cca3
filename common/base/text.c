#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/base/diag.h"

size_t
text_find(struct text t, struct text needle)
{
	for (size_t i = 0; i + needle.len <= t.len; i++) {
		const char *hit = memchr(t.ptr + i, needle.ptr[0], t.len - i);

		if (hit == NULL)
			break;
		i = (size_t)(hit - t.ptr);
		if (text_starts(text_from(t, i), needle))
			return i;
	}
	return NOT_FOUND;
}

size_t
text_find_last(struct text t, struct text needle)
{
	for (size_t i = t.len; i-- > 0;)
		if (t.ptr[i] == needle.ptr[0] && text_starts(text_from(t, i), needle))
			return i;
	return NOT_FOUND;
}

struct text
text_before(struct text t, struct text needle)
{
	const size_t end = text_find(t, needle);

	return text_slice(t, 0, MIN(end, t.len));
}

bool
text_has(struct text t, struct text needle)
{
	return text_find(t, needle) != NOT_FOUND;
}

size_t
text_count(struct text t, char byte)
{
	size_t n = 0;

	for (size_t i = 0; i < t.len; i++)
		n += t.ptr[i] == byte;
	return n;
}

bool
text_listed(const char *list, struct text t, bool (*test)(struct text t, struct text item))
{
	while (list != NULL) {
		const size_t len = strcspn(list, "|");

		if (test(t, (struct text){ list, len }))
			return true;
		list = list[len] == '|' ? list + len + 1 : NULL;
	}
	return false;
}

bool
text_to_unsigned(struct text t, unsigned base, uint64_t *value)
{
	const uint64_t most = UINT64_MAX / base;
	uint64_t n = 0;

	for (size_t i = 0; i < t.len; i++) {
		const char c = t.ptr[i];
		const unsigned digit = (unsigned)(is_digit(c) ? c - '0' : (c | ' ') - 'a' + 10);

		if (!is_hex(c) || digit >= base || n > most || n * base > UINT64_MAX - digit)
			return false;
		n = n * base + digit;
	}
	*value = n;
	return t.len > 0;
}

char *
text_copy(struct text t)
{
	return memcpy(mem_zeroed(t.len + 1, 1), t.ptr, t.len);
}

void
buf_repeat(struct buf *b, char c, size_t times)
{
	while (times-- > 0)
		buf_add_byte(b, c);
}

void
buf_printf(struct buf *b, const char *format, ...)
{
	for (size_t room = 64;;) {
		va_list args;

		VEC_RESERVE(*b, b->len + room);
		va_start(args, format);
		const int n = vsnprintf(b->at + b->len, room, format, args);
		va_end(args);
		if (n < 0)
			die("out of memory");
		if ((size_t)n < room) {
			b->len += (size_t)n;
			return;
		}
		room = (size_t)n + 1;
	}
}

const char *
buf_string(struct buf *b)
{
	buf_add_byte(b, '\0');
	b->len--;
	return b->at;
}
