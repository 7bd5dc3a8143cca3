#include "common/profile/splitter.h"

#include "common/frame/frame.h"

void
splitter_split(struct splitter *f, const struct line *line)
{
	const struct text stack = frame_stack_proper(line->stack);
	size_t kept = f->stack.len;

	/* A frame is kept if the semicolon after it is shared too. */
	while (kept > 0 && f->ends.at[kept - 1] >= line->shared)
		kept--;
	f->kept = f->stack.len = f->ends.len = kept;
	for (size_t start = kept > 0 ? f->ends.at[kept - 1] + 1 : 0; start <= stack.len;) {
		const char *semicolon = memchr(stack.ptr + start, ';', stack.len - start);
		const size_t end = semicolon != NULL ? (size_t)(semicolon - stack.ptr) : stack.len;

		VEC_PUSH(f->stack, intern_add(&f->frames, text_slice(stack, start, end)));
		VEC_PUSH(f->ends, end);
		start = end + 1;
	}
}

void
splitter_free(struct splitter *f)
{
	intern_free(&f->frames);
	VEC_FREE(f->stack);
	VEC_FREE(f->ends);
}
