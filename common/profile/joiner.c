#include "common/profile/joiner.h"

#include "common/base/text_order.h"
#include "common/folded/sanitize.h"

/* Replaces the frames from the first that differs, and compares the new tail with the old. */
static void
rebuild(struct joiner *b, const struct intern *names, const struct ids *frames)
{
	const size_t most = MIN(frames->len, b->frames.len);
	const size_t kept = most == 0 ? 0
				      : scan_common((const char *)frames->at,
					    (const char *)b->frames.at, most * sizeof(uint32_t)) /
		sizeof(uint32_t);
	const size_t start = kept > 0 ? b->ends.at[kept - 1] : 0;

	b->frames.len = b->ends.len = kept;
	b->tail.len = 0;
	for (size_t i = kept; i < frames->len; i++) {
		if (i > 0)
			buf_add_byte(&b->tail, ';');
		buf_add(&b->tail, intern_text(names, frames->at[i]));
		VEC_PUSH(b->frames, frames->at[i]);
		VEC_PUSH(b->ends, start + b->tail.len);
		if (start + b->tail.len > LINE_BYTES_MAX)
			die_at(b->line.place, LINE_TOO_LONG);
	}
	const struct text old = text_from(buf_text(&b->stack), start), tail = buf_text(&b->tail);
	const size_t shared = text_common(tail, old);

	b->line.shared = start + shared;
	b->line.order = text_compare_at(tail, old, shared);
	b->stack.len = start;
	buf_add(&b->stack, tail);
	b->line.stack = buf_text(&b->stack);
}

const struct line *
joiner_line(struct joiner *b, const struct intern *names, const struct ids *frames,
    const struct line *model)
{
	bool comparable = b->stack.len > 0 && b->protected.len == 0;

	if (frames->len > LINE_FRAMES_MAX)
		die_at(model->place, LINE_TOO_DEEP);
	b->line = *model;
	rebuild(b, names, frames);
	b->protected.len = 0;
	if (sanitize_would_change(b->line.stack)) {
		buf_add(&b->protected, b->line.stack);
		sanitize_stack(&b->protected);
		b->line.stack = buf_text(&b->protected);
		comparable = false;
	}
	if (!comparable) {
		b->line.shared = 0;
		b->line.order = -1;
	}
	return &b->line;
}

void
joiner_free(struct joiner *b)
{
	free(b->frames.at);
	free(b->ends.at);
	free(b->stack.at);
	free(b->tail.at);
	free(b->protected.at);
	*b = (struct joiner){ 0 };
}
