#include "cmd/foldmap/base64.h"

#define TWO(first, value) [first] = (value) + 1, [(first) + 1] = (value) + 2
#define FOUR(first, value) TWO(first, value), TWO((first) + 2, (value) + 2)
#define TEN(first, value) \
	FOUR(first, value), FOUR((first) + 4, (value) + 4), TWO((first) + 8, (value) + 8)
#define LETTERS(first, value) \
	TEN(first, value), TEN((first) + 10, (value) + 10), FOUR((first) + 20, (value) + 20), \
	    TWO((first) + 24, (value) + 24)

const uint8_t base64_values[256] = { LETTERS('A', 0), LETTERS('a', 26),
	TEN('0', 52), ['+'] = 63, ['/'] = 64 };

bool
base64_decode(struct buf *out, struct text encoded)
{
	uint32_t bits = 0;
	unsigned held = 0;

	while (text_ends(encoded, TEXT("=")))
		encoded.len--;
	for (size_t i = 0; i < encoded.len; i++) {
		const int digit = base64_digit(encoded.ptr[i]);

		if (digit < 0)
			return false;
		bits = bits << 6 | (uint32_t)digit;
		held += 6;
		if (held >= 8) {
			held -= 8;
			buf_add_byte(out, (char)(bits >> held));
		}
	}
	return true;
}
