/* Spells frames that come from outside folded text, so that every consumer reads them back. */
#ifndef COMMON_FOLDED_SANITIZE_H
#define COMMON_FOLDED_SANITIZE_H

#include "common/folded/frame.h"

/* Reusable buffers. Ready when zeroed. */
struct speller {
	struct buf name, path, frame, key;
};

/* Returns the frame at a level, valid until the next call. */
struct text spell_frame(struct speller *s, const struct frame *raw, enum level level);
/* Appends trimmed, valid UTF-8, with a colon for a semicolon and a space for a control. */
void spell_clean(struct buf *out, struct text raw);
/* Trims a stack, and changes it if it would be read back as a comment or as no stack at all. */
void spell_protect(struct buf *stack);
/* Whether spell_protect would change it. */
bool spell_needs_protection(struct text stack);
void spell_free(struct speller *s);

#endif
