#include "common/base/utf8.h"

#include <stdio.h>

uint32_t
utf8_take(struct text *t)
{
	const unsigned char *p = (const unsigned char *)t->ptr;
	const unsigned lead = p[0];
	uint32_t c = lead;
	size_t used = 1;

	if (lead >= 0xc2 && lead <= 0xf4) {
		const size_t want = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
		/* The second byte's range rules out overlong forms and surrogates. */
		unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
		unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;

		c &= 0x7fU >> want;
		for (; used < MIN(want, t->len) && p[used] >= low && p[used] <= high; used++) {
			c = c << 6 | (p[used] & 0x3fU);
			low = 0x80;
			high = 0xbf;
		}
		if (used < want)
			c = UTF8_REPLACEMENT;
	} else if (lead >= 0x80) {
		c = UTF8_REPLACEMENT;
	}
	*t = text_from(*t, used);
	return c;
}

size_t
utf8_encode(char *out, uint32_t c)
{
	static const unsigned char leads[] = { 0, 0, 0xc0, 0xe0, 0xf0 };
	const size_t n = c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;

	for (size_t i = n - 1; i > 0; i--, c >>= 6)
		out[i] = (char)(0x80 | (c & 0x3f));
	out[0] = (char)(leads[n] | c);
	return n;
}

void
utf8_add(struct buf *b, uint32_t c)
{
	VEC_RESERVE(*b, b->len + UTF8_MAX);
	b->len += utf8_encode(b->at + b->len, c);
}

bool
utf8_is_control(uint32_t c)
{
	return c < 0x20 || (c >= 0x7f && c < 0xa0);
}

bool
utf8_is_unsafe(uint32_t c)
{
	return utf8_is_control(c) || c == 0x61c || c == 0x200e || c == 0x200f ||
	    (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

size_t
utf8_show(char *out, uint32_t c)
{
	if (!utf8_is_unsafe(c))
		return utf8_encode(out, c);
	if (c < 0x100)
		return (size_t)snprintf(out, UTF8_SHOWN_MAX, "\\x%02x", (unsigned)c);
	return (size_t)snprintf(out, UTF8_SHOWN_MAX, "\\u%04x", (unsigned)(c & 0xffff));
}
