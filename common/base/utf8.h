/* UTF-8, one character at a time. */
#ifndef COMMON_BASE_UTF8_H
#define COMMON_BASE_UTF8_H

#include "common/base/text.h"

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_MAX 4
#define UTF8_REPLACEMENT 0xfffdU

static inline bool
utf8_is_continuation(char c)
{
	return ((unsigned char)c & 0xc0) == 0x80;
}

/*
 * Takes one character off the front of a text that is not empty. The longest start of a
 * sequence that turns out invalid gives one U+FFFD, as Unicode recommends.
 */
uint32_t utf8_take(struct text *t);
/* Writes up to UTF8_MAX bytes, and returns how many. */
size_t utf8_encode(char *out, uint32_t c);
void utf8_add(struct buf *b, uint32_t c);
bool utf8_is_control(uint32_t c);
/* Whether showing it could move the cursor, break the line or reorder its neighbours. */
bool utf8_is_unsafe(uint32_t c);

#define UTF8_SHOWN_MAX 8

/* Like utf8_encode, but an unsafe character becomes an escape, such as \x1b. */
size_t utf8_show(char *out, uint32_t c);

#endif
