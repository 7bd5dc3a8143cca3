#include "common/io/line_reader.h"

enum { READ_BYTES = 1 << 16, PADDING = 64 };

static bool
has_line_end(const char *fresh, size_t n)
{
	return memchr(fresh, '\n', n) != NULL || memchr(fresh, '\r', n) != NULL;
}

/* It reads at least once, and on until the new bytes hold a line's end or the buffer is full. */
bool
line_reader_refill(struct line_reader *r)
{
	struct buf *data = &r->data;

	if (r->ended)
		return false;
	VEC_RESERVE(*data, 2 * (size_t)READ_BYTES);
	data->len -= r->pos;
	memmove(data->at, data->at + r->pos, data->len);
	r->pos = 0;
	if (data->len > LINE_BYTES_MAX + 1)
		die_at((struct place){ r->place.file, r->place.line + 1 }, LINE_TOO_LONG);
	if (data->len + READ_BYTES / 2 + PADDING > data->cap) {
		data->cap = MIN(data->cap * 2, LINE_BYTES_MAX + READ_BYTES);
		data->at = mem_resize(data->at, data->cap, 1);
	}
	for (size_t room = data->cap - PADDING - data->len; room > 0;) {
		char *fresh = data->at + data->len;
		const size_t n = bytes_read(r->stream, fresh, MIN(room, READ_BYTES));

		data->len += n;
		room -= n;
		memset(fresh + n, '\n', PADDING);
		r->ended = n == 0;
		if (r->ended || has_line_end(fresh, n))
			break;
	}
	return true;
}

void
line_reader_close(struct line_reader *r)
{
	bytes_close(r->stream);
	free(r->data.at);
}
