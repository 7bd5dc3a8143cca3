#include "common/io/byte_stream.h"

struct text_source {
	struct source source;
	struct text rest;
};

static size_t
pull(struct source *s, char *out, size_t size)
{
	const size_t n = s->ended ? 0 : s->pull(s, out, size);

	s->ended = n == 0;
	return n;
}

static void
drop_ahead(struct source *s, size_t n)
{
	s->ahead_len -= n;
	memmove(s->ahead, s->ahead + n, s->ahead_len);
}

size_t
source_read(struct source *s, char *out, size_t size)
{
	const size_t n = MIN(size, s->ahead_len);

	if (n == 0)
		return pull(s, out, size);
	memcpy(out, s->ahead, n);
	drop_ahead(s, n);
	return n;
}

size_t
source_fill(struct source *s, char *out, size_t size)
{
	size_t got = 0;

	for (size_t n = 1; n > 0 && got < size; got += n)
		n = source_read(s, out + got, size - got);
	return got;
}

void
source_slurp(struct source *s, struct buf *out)
{
	for (size_t n = 1; n > 0; out->len += n) {
		VEC_RESERVE(*out, out->len + 4096);
		n = source_read(s, out->at + out->len, out->cap - out->len);
	}
}

bool
source_starts(struct source *s, struct text magic)
{
	while (s->ahead_len < magic.len && !s->ended)
		s->ahead_len += pull(s, s->ahead + s->ahead_len, sizeof(s->ahead) - s->ahead_len);
	return text_starts((struct text){ s->ahead, s->ahead_len }, magic);
}

bool
source_skip(struct source *s, struct text magic)
{
	if (!source_starts(s, magic))
		return false;
	drop_ahead(s, magic.len);
	return true;
}

void
source_close(struct source *s)
{
	while (s != NULL) {
		struct source *below = s->below;

		if (s->release != NULL)
			s->release(s);
		free(s);
		s = below;
	}
}

static size_t
pull_text(struct source *self, char *out, size_t size)
{
	struct text_source *s = (struct text_source *)self;
	const size_t n = MIN(size, s->rest.len);

	memcpy(out, s->rest.ptr, n);
	s->rest = text_from(s->rest, n);
	return n;
}

struct source *
source_of_text(const char *name, struct text bytes)
{
	struct text_source *s = mem_zeroed(1, sizeof(*s));

	s->source = (struct source){ .name = name, .pull = pull_text };
	s->rest = bytes;
	return &s->source;
}
