#include "common/io/byte_stream.h"

static size_t
pull(struct byte_stream *s, char *out, size_t size)
{
	const size_t n = s->ended ? 0 : s->pull(s, out, size);

	s->ended = n == 0;
	return n;
}

size_t
bytes_read(struct byte_stream *s, char *out, size_t size)
{
	const size_t n = MIN(size, s->ahead.len - s->taken);

	if (n == 0)
		return pull(s, out, size);
	memcpy(out, s->ahead.at + s->taken, n);
	s->taken += n;
	return n;
}

struct text
bytes_peek(struct byte_stream *s, size_t n)
{
	if (s->taken > 0 && s->ahead.len - s->taken < n) {
		s->ahead.len -= s->taken;
		memmove(s->ahead.at, s->ahead.at + s->taken, s->ahead.len);
		s->taken = 0;
	}
	VEC_RESERVE(s->ahead, n);
	while (s->ahead.len < n && !s->ended)
		s->ahead.len += pull(s, s->ahead.at + s->ahead.len, s->ahead.cap - s->ahead.len);
	return text_from(buf_text(&s->ahead), s->taken);
}

bool
bytes_starts(struct byte_stream *s, struct text magic)
{
	return text_starts(bytes_peek(s, magic.len), magic);
}

bool
bytes_skip(struct byte_stream *s, struct text magic)
{
	if (!bytes_starts(s, magic))
		return false;
	s->taken += magic.len;
	return true;
}

void
bytes_close(struct byte_stream *s)
{
	while (s != NULL) {
		struct byte_stream *below = s->below;

		if (s->release != NULL)
			s->release(s);
		free(s->ahead.at);
		free(s);
		s = below;
	}
}
