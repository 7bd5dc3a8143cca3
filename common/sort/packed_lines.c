#include "common/sort/packed_lines.h"

#include <errno.h>
#include <unistd.h>

#include "common/io/scratch.h"
#include "common/io/sys.h"

/*
 * A record is a header of variable-length integers, then the rest of the stack. The header has
 * the shared length; the rest's length, with a flag for each part of a count that is not zero;
 * and those parts. Only the rest may cross from one chunk to the next.
 */
enum { CHUNK_BYTES = 32 << 10, HEADER_MAX = 64, FLAG_BITS = 2 * COLUMNS };

struct chunk {
	struct chunk *next;
	/* What follows is written to disk as it is. */
	size_t used;
	unsigned char bytes[CHUNK_BYTES];
};

#define CHUNK_ON_DISK(n) (offsetof(struct chunk, bytes) - offsetof(struct chunk, used) + (n))

struct cursor {
	struct stream stream;
	struct packed_lines packed; /* What is left of it; its first chunk is the one being read. */
	const unsigned char *pos, *end;
	struct buf stack;
};

static struct chunk *
new_chunk(void)
{
	struct chunk *chunk = mem_resize(NULL, 1, sizeof(*chunk));

	chunk->next = NULL;
	chunk->used = 0;
	return chunk;
}

static void
drop_chunk(struct packed_lines *packed)
{
	struct chunk *done = packed->first;

	packed->first = done->next;
	free(done);
}

void
spill_close(struct spill *spill)
{
	if (spill->name.len > 0)
		sys_close(spill->fd, spill->name.at);
	VEC_FREE(spill->name);
}

static void
write_chunk(struct packed_lines *packed)
{
	struct spill *spill = packed->spill;
	const struct text bytes = { (char *)packed->last + offsetof(struct chunk, used),
		CHUNK_ON_DISK(packed->last->used) };

	if (spill->name.len == 0)
		spill->fd = scratch_open(spill->directory, &spill->name);
	sys_write(spill->fd, spill->name.at, bytes);
	spill->size += bytes.len;
	packed->bytes += CHUNK_ON_DISK(0);
	packed->last->used = 0;
}

static void
make_room(struct packed_lines *packed)
{
	if (packed->last == NULL) {
		packed->first = packed->last = new_chunk();
		packed->start = packed->spill != NULL ? packed->spill->size : 0;
	} else if (packed->spill != NULL) {
		write_chunk(packed);
	} else {
		packed->last->next = new_chunk();
		packed->last = packed->last->next;
	}
}

static inline unsigned char *
put_number(unsigned char *p, uint64_t n)
{
	for (; n >= 0x80; n >>= 7)
		*p++ = (unsigned char)(n | 0x80);
	*p++ = (unsigned char)n;
	return p;
}

static inline uint64_t
take_number(const unsigned char **p)
{
	uint64_t n = 0;

	for (unsigned shift = 0;; shift += 7) {
		const unsigned byte = *(*p)++;

		n |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return n;
	}
}

void
packed_add(struct packed_lines *packed, const struct line *line)
{
	const size_t shared = packed->last != NULL ? line->shared : 0;
	struct text rest = text_from(line->stack, shared);
	unsigned flags = 0;

	if (packed->last == NULL || packed->last->used > CHUNK_BYTES - HEADER_MAX)
		make_room(packed);
	for (unsigned i = 0; i < COLUMNS; i++)
		flags |= ((line->count[i].whole != 0) + 2U * (line->count[i].nanos != 0)) << 2 * i;

	unsigned char *header = packed->last->bytes + packed->last->used;
	unsigned char *p =
	    put_number(put_number(header, shared), (uint64_t)rest.len << FLAG_BITS | flags);
	for (unsigned i = 0; i < COLUMNS; i++) {
		if (line->count[i].whole != 0)
			p = put_number(p, line->count[i].whole);
		if (line->count[i].nanos != 0)
			p = put_number(p, line->count[i].nanos);
	}
	packed->last->used += (size_t)(p - header);
	packed->bytes += (size_t)(p - header) + rest.len;
	for (;; make_room(packed)) {
		const size_t n = MIN(rest.len, CHUNK_BYTES - packed->last->used);

		memcpy(packed->last->bytes + packed->last->used, rest.ptr, n);
		packed->last->used += n;
		rest = text_from(rest, n);
		if (rest.len == 0)
			break;
	}
}

void
packed_seal(struct packed_lines *packed)
{
	if (packed->spill == NULL || packed->last == NULL)
		return;
	write_chunk(packed);
	free(packed->last);
	packed->first = packed->last = NULL;
}

void
packed_spill(struct packed_lines *packed, struct spill *spill)
{
	packed->spill = spill;
	packed->start = spill->size;
	for (; packed->first != NULL; drop_chunk(packed)) {
		packed->last = packed->first;
		write_chunk(packed);
	}
	packed->last = NULL;
}

static void
read_chunk(struct packed_lines *packed)
{
	const size_t want = (size_t)MIN(packed->bytes, CHUNK_ON_DISK(CHUNK_BYTES));
	char *into = (char *)packed->first + offsetof(struct chunk, used);

	for (size_t got = 0; got < want;) {
		const ssize_t n =
		    pread(packed->spill->fd, into + got, want - got, (off_t)(packed->start + got));

		if (n > 0)
			got += (size_t)n;
		else if (n == 0)
			die("%s: it has been cut short", packed->spill->name.at);
		else if (errno != EINTR)
			die_errno(packed->spill->name.at);
	}
	packed->start += CHUNK_ON_DISK(packed->first->used);
	packed->bytes -= CHUNK_ON_DISK(packed->first->used);
}

static bool
next_chunk(struct cursor *c)
{
	struct packed_lines *packed = &c->packed;

	if (packed->spill != NULL) {
		if (packed->bytes == 0)
			return false;
		read_chunk(packed);
	} else if (packed->first != NULL && c->pos != NULL) {
		drop_chunk(packed);
	}
	if (packed->first == NULL)
		return false;
	c->pos = packed->first->bytes;
	c->end = c->pos + packed->first->used;
	return true;
}

static bool
next(struct stream *self)
{
	struct cursor *c = (struct cursor *)self;
	struct line *line = &self->line;

	if (c->pos == c->end && !next_chunk(c))
		return false;
	const unsigned char *p = c->pos;
	line->shared = (size_t)take_number(&p);
	const uint64_t packed = take_number(&p);
	size_t rest = (size_t)(packed >> FLAG_BITS);

	for (unsigned i = 0; i < COLUMNS; i++) {
		line->count[i].whole = packed >> 2 * i & 1 ? take_number(&p) : 0;
		line->count[i].nanos = packed >> 2 * i & 2 ? (uint32_t)take_number(&p) : 0;
	}
	/* This is right for sorted lines, and no reader of others looks. */
	line->order = rest > 0 || line->shared < c->stack.len;
	c->pos = p;
	c->stack.len = line->shared;
	do {
		const size_t n = MIN(rest, (size_t)(c->end - c->pos));

		buf_add(&c->stack, (struct text){ (const char *)c->pos, n });
		c->pos += n;
		rest -= n;
	} while (rest > 0 && next_chunk(c));
	line->stack = buf_text(&c->stack);
	return true;
}

static void
close_cursor(struct stream *self)
{
	struct cursor *c = (struct cursor *)self;

	while (c->packed.first != NULL)
		drop_chunk(&c->packed);
	free(c->stack.at);
	free(c);
}

struct stream *
packed_open(struct packed_lines *packed, struct place place)
{
	struct cursor *c = mem_zeroed(1, sizeof(*c));

	c->stream = (struct stream){ next, close_cursor, { .place = place } };
	c->packed = *packed;
	*packed = (struct packed_lines){ 0 };
	if (c->packed.spill != NULL)
		c->packed.first = new_chunk();
	return &c->stream;
}
