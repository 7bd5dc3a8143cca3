/*
 * Offset-value codes, which let sorting and merging skip the long prefixes that stacks share.
 *
 * A stack's code, relative to a base that is not after it, holds the number of the first
 * four-byte word in which the two differ, and that word. Of two stacks coded against one base,
 * the lower code comes first, and the other's code then holds relative to that one as well. Only
 * equal codes need the bytes, and only from that word on.
 */
#ifndef COMMON_SORT_PREFIX_CODE_H
#define COMMON_SORT_PREFIX_CODE_H

#include "common/base/text_order.h"

#define CODE_EQUAL 0        /* The stack is its base. */
#define CODE_END UINT64_MAX /* After every stack. */

static inline uint64_t
code_at(struct text stack, size_t shared)
{
	const size_t word = shared / 4;
	const unsigned char *p = (const unsigned char *)stack.ptr + word * 4;
	const size_t left = stack.len - word * 4;
	uint32_t value = 0;

	/* Stacks hold no NUL, so padding with zeros puts a prefix first. */
	if (left >= 4)
		value = (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
	else
		for (size_t i = 0; i < left; i++)
			value |= (uint32_t)p[i] << (24 - 8 * i);
	return (uint64_t)(UINT32_MAX - 1 - word) << 32 | value;
}

/* How many bytes the stack is known to share with its base. Not for the two special codes. */
static inline size_t
code_shared(uint64_t code)
{
	return (size_t)(UINT32_MAX - 1 - (code >> 32)) * 4;
}

/*
 * Decides between two stacks with the same code. Returns whether the first comes first, and
 * changes the code to that of the later one, relative to the earlier.
 */
static inline bool
code_break_tie(struct text a, struct text b, uint64_t *code)
{
	if (*code == CODE_EQUAL || *code == CODE_END)
		return true;
	const size_t from = code_shared(*code);
	const size_t shared = from + text_common(text_from(a, from), text_from(b, from));
	const int order = text_compare_at(a, b, shared);

	*code = order == 0 ? CODE_EQUAL : code_at(order < 0 ? b : a, shared);
	return order <= 0;
}

#endif
