/* Spells frames that come from outside folded text, so that every consumer reads them back. */
#ifndef COMMON_FOLDED_SANITIZE_H
#define COMMON_FOLDED_SANITIZE_H

#include "common/frame/frame.h"

/* Reusable buffers. Ready when zeroed. */
struct sanitizer {
	struct buf name, path, frame, key;
};

/* Returns the frame at a level, valid until the next call. */
struct text sanitize_frame(struct sanitizer *s, const struct frame *raw, enum level level);
/* Appends trimmed, valid UTF-8, with a colon for a semicolon and a space for a control. */
void sanitize_text(struct buf *out, struct text raw);
/* Trims a stack, and changes it if it would be read back as a comment or as no stack at all. */
void sanitize_stack(struct buf *stack);
/* Whether sanitize_stack would change it. */
bool sanitize_would_change(struct text stack);
void sanitizer_free(struct sanitizer *s);

#endif
