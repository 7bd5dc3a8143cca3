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

bool
escape_is_needless(struct text t)
{
	struct buf shown = { 0 };

	escape_visible(&shown, t, SIZE_MAX);
	const bool same = text_equal(buf_text(&shown), t);

	free(shown.at);
	return same;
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

static void
add_span(struct buf *out, struct text inside)
{
	const size_t fence = escape_fence_length(inside);
	/* One space is dropped from each end, if both have one and there is anything else. */
	const bool padded = fence > 1 ||
	    (text_starts(inside, TEXT(" ")) && text_ends(inside, TEXT(" ")) &&
		text_trim(inside).len > 0);

	if (inside.len == 0)
		return;
	buf_repeat(out, '`', fence);
	buf_repeat(out, ' ', padded);
	buf_add(out, inside);
	buf_repeat(out, ' ', padded);
	buf_repeat(out, '`', fence);
}

/*
 * A table is split at its pipes before code spans are looked for, so a pipe needs a backslash.
 * To marked, a backslash of the text's own would cancel that one: such a pipe goes between spans.
 */
void
escape_code(struct buf *out, struct text t, size_t max_bytes, bool in_table)
{
	struct buf visible = { 0 }, inside = { 0 };
	size_t ticks = 0, backslashes = 0;

	escape_visible(&visible, t.len > 0 ? t : TEXT(" "), max_bytes);
	for (size_t i = 0; i < visible.len; i++) {
		const char c = visible.at[i];

		ticks = c == '`' ? ticks + 1 : 0;
		if (ticks == SPAN_FENCE_MAX) {
			buf_add_byte(&inside, ' ');
			ticks = 1;
		}
		if (!in_table || c != '|') {
			buf_add_byte(&inside, c);
		} else if (backslashes % 2 == 0) {
			buf_add_string(&inside, "\\|");
		} else {
			add_span(out, buf_text(&inside));
			buf_add_string(out, "\\|");
			inside.len = 0;
		}
		backslashes = c == '\\' ? backslashes + 1 : 0;
	}
	add_span(out, buf_text(&inside));
	free(visible.at);
	free(inside.at);
}
