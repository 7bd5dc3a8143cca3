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

struct text_source {
	struct byte_stream source;
	struct text rest;
};

static size_t
pull_text(struct byte_stream *self, char *out, size_t size)
{
	struct text_source *s = (struct text_source *)self;
	const size_t n = MIN(size, s->rest.len);

	memcpy(out, s->rest.ptr, n);
	s->rest = text_from(s->rest, n);
	return n;
}

struct byte_stream *
bytes_of_text(const char *name, struct text bytes)
{
	struct text_source *s = mem_zeroed(1, sizeof(*s));

	s->source = (struct byte_stream){ .name = name, .pull = pull_text };
	s->rest = bytes;
	return &s->source;
}

size_t
bytes_fill(struct byte_stream *s, char *out, size_t size)
{
	size_t got = 0;

	for (size_t n = 1; n > 0 && got < size; got += n)
		n = bytes_read(s, out + got, size - got);
	return got;
}

void
bytes_slurp(struct byte_stream *s, struct buf *out)
{
	for (size_t n = 1; n > 0; out->len += n) {
		VEC_RESERVE(*out, out->len + 4096);
		n = bytes_read(s, out->at + out->len, out->cap - out->len);
	}
}
