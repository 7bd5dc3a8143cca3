/* The escapes in raw JSON text. */
#ifndef COMMON_CODEC_JSON_ESCAPES_H
#define COMMON_CODEC_JSON_ESCAPES_H

#include "common/base/text.h"

/*
 * Overwrites each escape of a lone surrogate, which yajl would garble, with that of U+FFFD.
 * Returns how many bytes can be used without cutting an escape or a pair of them: all, if the
 * text is the last. It must not start inside an escape.
 */
size_t escapes_repair(char *raw, size_t len, bool last);
/* Returns the offset of the quote that ends a string's contents, or NOT_FOUND. */
size_t escapes_find_quote(struct text raw);

#endif
