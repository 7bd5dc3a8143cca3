#include "common/report/escape.h"

#include "common/base/utf8.h"

static void
add_shown(struct buf *out, struct text t)
{
	while (t.len > 0) {
		VEC_RESERVE(*out, out->len + UTF8_SHOWN_MAX);
		out->len += utf8_show(out->at + out->len, utf8_take(&t));
	}
}

void
escape_visible(struct buf *out, struct text t, size_t max_bytes)
{
	const size_t start = out->len;

	/* The middle of a huge text need not be looked at. */
	if (t.len / 2 > max_bytes) {
		add_shown(out, text_slice(t, 0, max_bytes));
		t = text_from(t, t.len - max_bytes);
	}
	add_shown(out, t);
	if (out->len - start <= max_bytes || out->len - start - max_bytes <= strlen(ELLIPSIS))
		return;
	size_t head = start + max_bytes / 2, tail = out->len - max_bytes / 2;

	while (utf8_is_continuation(out->at[head]))
		head--;
	while (tail < out->len && utf8_is_continuation(out->at[tail]))
		tail++;
	const size_t kept = out->len - tail;
	out->len = head;
	buf_add_string(out, ELLIPSIS);
	memmove(out->at + out->len, out->at + tail, kept);
	out->len += kept;
}

size_t
escape_fence_length(struct text t)
{
	size_t longest = 0, run = 0;

	for (size_t i = 0; i < t.len; i++) {
		run = t.ptr[i] == '`' ? run + 1 : 0;
		longest = MAX(longest, run);
	}
	return longest + 1;
}

/* Longer runs of backticks than this do not open a code span on GitHub. */
enum { SPAN_FENCE_MAX = 40 };

void
escape_code(struct buf *out, struct text t, size_t max_bytes, bool in_table)
{
	struct buf visible = { 0 }, inside = { 0 };
	size_t run = 0;

	escape_visible(&visible, t.len > 0 ? t : TEXT(" "), max_bytes);
	for (size_t i = 0; i < visible.len; i++) {
		run = visible.at[i] == '`' ? run + 1 : 0;
		if (run == SPAN_FENCE_MAX) {
			buf_add_byte(&inside, ' ');
			run = 1;
		}
		/* A table is split at its pipes before code spans are looked for. */
		if (in_table && visible.at[i] == '|')
			buf_add_byte(&inside, '\\');
		buf_add_byte(&inside, visible.at[i]);
	}
	const size_t fence = escape_fence_length(buf_text(&inside));

	buf_repeat(out, '`', fence);
	buf_repeat(out, ' ', fence > 1);
	buf_add(out, buf_text(&inside));
	buf_repeat(out, ' ', fence > 1);
	buf_repeat(out, '`', fence);
	free(visible.at);
	free(inside.at);
}
