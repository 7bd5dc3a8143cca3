/* Borrowed byte strings, and buffers that own theirs. */
#ifndef COMMON_BASE_TEXT_H
#define COMMON_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "common/base/mem.h"

#define PRINTF_LIKE(fmt, first) __attribute__((format(printf, fmt, first)))

/* The pointer is never NULL, and the bytes need not end in a NUL. */
struct text {
	const char *ptr;
	size_t len;
};

/* Empty when zeroed. */
struct buf {
	char *at;
	size_t len, cap;
};

#define TEXT(literal) ((struct text){ "" literal, sizeof(literal) - 1 })
#define TEXT_IS(text, literal) text_equal((text), TEXT(literal))
#define NOT_FOUND SIZE_MAX

/* The longest line that any tool reads or writes. */
#define LINE_BYTES_MAX ((size_t)64 << 20)
#define LINE_TOO_LONG "a line is longer than the limit of 64 MiB"

static inline bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool
is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static inline bool
is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

static inline bool
is_alnum(char c)
{
	return is_digit(c) || is_upper(c) || is_lower(c);
}

static inline bool
is_in_identifier(char c)
{
	return is_alnum(c) || c == '_';
}

static inline bool
is_hex(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static inline bool
is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool
is_not_blank(char c)
{
	return !is_blank(c);
}

static inline bool
is_space(char c)
{
	return is_blank(c) || c == '\n' || c == '\r';
}

static inline bool
is_in_line(char c)
{
	return c != '\n' && c != '\r';
}

static inline struct text
text_of(const char *string)
{
	return (struct text){ string, strlen(string) };
}

static inline struct text
text_slice(struct text t, size_t from, size_t to)
{
	return (struct text){ t.ptr + from, to - from };
}

static inline struct text
text_from(struct text t, size_t from)
{
	return text_slice(t, from, t.len);
}

static inline bool
text_equal(struct text a, struct text b)
{
	return a.len == b.len && memcmp(a.ptr, b.ptr, a.len) == 0;
}

static inline bool
text_starts(struct text t, struct text prefix)
{
	return t.len >= prefix.len && memcmp(t.ptr, prefix.ptr, prefix.len) == 0;
}

/* Drops the prefix, if the text starts with it. */
static inline bool
text_take(struct text *t, struct text prefix)
{
	if (!text_starts(*t, prefix))
		return false;
	*t = text_from(*t, prefix.len);
	return true;
}

static inline bool
text_ends(struct text t, struct text suffix)
{
	return t.len >= suffix.len && text_equal(text_from(t, t.len - suffix.len), suffix);
}

/* Returns how many leading bytes pass the test. */
static inline size_t
text_span(struct text t, bool (*test)(char))
{
	size_t n = 0;

	while (n < t.len && test(t.ptr[n]))
		n++;
	return n;
}

/* Returns how many trailing bytes pass the test. */
static inline size_t
text_span_back(struct text t, bool (*test)(char))
{
	size_t n = 0;

	while (n < t.len && test(t.ptr[t.len - 1 - n]))
		n++;
	return n;
}

/* Whether there are bytes, and all pass the test. */
static inline bool
text_all(struct text t, bool (*test)(char))
{
	return t.len > 0 && text_span(t, test) == t.len;
}

static inline struct text
text_trim(struct text t)
{
	t = text_from(t, text_span(t, is_blank));
	t.len -= text_span_back(t, is_blank);
	return t;
}

/* Takes a line, and the one byte that ends it. So CR LF is followed by an empty line. */
static inline struct text
text_take_line(struct text *t)
{
	const struct text line = text_slice(*t, 0, text_span(*t, is_in_line));

	*t = text_from(*t, MIN(line.len + 1, t->len));
	return line;
}

/* These return an offset, or NOT_FOUND. */
size_t text_find(struct text t, struct text needle);
size_t text_find_last(struct text t, struct text needle);
/* What comes before the needle, or all the text if it has none. */
struct text text_before(struct text t, struct text needle);
bool text_has(struct text t, struct text needle);
size_t text_count(struct text t, char byte);
/* Whether the text passes the test with any item of a list that is parted by "|". */
bool text_listed(const char *list, struct text t, bool (*test)(struct text t, struct text item));
/* Reads digits, and nothing else, in base 10 or 16. Fails on overflow. */
bool text_to_unsigned(struct text t, unsigned base, uint64_t *value);
/* Returns a NUL-terminated copy, which the caller frees. */
char *text_copy(struct text t);

/* Valid until the buffer next changes. */
static inline struct text
buf_text(const struct buf *b)
{
	return (struct text){ b->at != NULL ? b->at : "", b->len };
}

static inline void
buf_add(struct buf *b, struct text t)
{
	if (t.len == 0)
		return;
	if (b->at == NULL || t.len > b->cap - b->len)
		b->at = mem_grow(b->at, &b->cap, b->len + t.len, 1);
	memcpy(b->at + b->len, t.ptr, t.len);
	b->len += t.len;
}

static inline void
buf_set(struct buf *b, struct text t)
{
	b->len = 0;
	buf_add(b, t);
}

static inline void
buf_add_byte(struct buf *b, char c)
{
	VEC_PUSH(*b, c);
}

static inline void
buf_add_string(struct buf *b, const char *string)
{
	buf_add(b, text_of(string));
}

void buf_repeat(struct buf *b, char c, size_t times);
void buf_printf(struct buf *b, const char *format, ...) PRINTF_LIKE(2, 3);
/* Returns the bytes with a NUL after them, valid until the buffer next changes. */
const char *buf_string(struct buf *b);

#endif
