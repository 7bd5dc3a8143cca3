#include "common/io/in_memory.h"

#include "common/io/input.h"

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

void
input_slurp(const char *path, struct buf *out)
{
	struct byte_stream *s = input_open(path);

	bytes_slurp(s, out);
	bytes_close(s);
}
