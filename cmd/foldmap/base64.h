/* Base64, as mappings and data: URLs use it. */
#ifndef FOLDMAP_BASE64_H
#define FOLDMAP_BASE64_H

#include "common/base/text.h"

/* Each digit's value plus one, and 0 for other bytes. */
extern const uint8_t base64_values[256];

/* Returns -1 for a byte that is no digit. */
static inline int
base64_digit(char c)
{
	return base64_values[(unsigned char)c] - 1;
}

/* Appends the decoded bytes. The padding is optional. */
bool base64_decode(struct buf *out, struct text encoded);

#endif
