/* The comparator, where most time on folded text goes. It uses SSE2, unless PORTABLE is defined. */
#ifndef COMMON_BASE_TEXT_ORDER_H
#define COMMON_BASE_TEXT_ORDER_H

#include "common/base/text.h"

#if defined(__SSE2__) && !defined(PORTABLE)
#define SCAN_SSE2
#include <emmintrin.h>
#endif

static inline uint64_t
scan_word(const char *p)
{
	uint64_t word;

	memcpy(&word, p, sizeof(word));
	return word;
}

#ifdef SCAN_SSE2
static inline __m128i
scan_load(const char *p)
{
	return _mm_loadu_si128((const __m128i *)(const void *)p);
}

static inline __m128i
scan_same(const char *a, const char *b)
{
	return _mm_cmpeq_epi8(scan_load(a), scan_load(b));
}

#endif

/* Returns how many of the first n bytes are the same in a and b. */
static inline size_t
scan_common(const char *a, const char *b, size_t n)
{
	size_t i = 0;

#ifdef SCAN_SSE2
	for (; i + 64 <= n; i += 64) {
		const __m128i front =
		    _mm_and_si128(scan_same(a + i, b + i), scan_same(a + i + 16, b + i + 16));
		const __m128i back = _mm_and_si128(
		    scan_same(a + i + 32, b + i + 32), scan_same(a + i + 48, b + i + 48));

		if (_mm_movemask_epi8(_mm_and_si128(front, back)) != 0xffff)
			break;
	}
	for (; i + 16 <= n; i += 16) {
		const unsigned differ =
		    (unsigned)_mm_movemask_epi8(scan_same(a + i, b + i)) ^ 0xffff;

		if (differ != 0)
			return i + (size_t)__builtin_ctz(differ);
	}
#endif
	while (i + 8 <= n && scan_word(a + i) == scan_word(b + i))
		i += 8;
	while (i < n && a[i] == b[i])
		i++;
	return i;
}

/* Orders two texts by their unsigned bytes, given the length of their common prefix. */
static inline int
text_compare_at(struct text a, struct text b, size_t common)
{
	if (common == a.len || common == b.len)
		return ORDER(a.len, b.len);
	return (unsigned char)a.ptr[common] < (unsigned char)b.ptr[common] ? -1 : 1;
}

static inline size_t
text_common(struct text a, struct text b)
{
	return scan_common(a.ptr, b.ptr, MIN(a.len, b.len));
}

static inline int
text_compare(struct text a, struct text b)
{
	return text_compare_at(a, b, text_common(a, b));
}

#endif
