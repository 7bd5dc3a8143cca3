#include "cmd/jfr2folded/chunk.h"

#include <inttypes.h>

#include "common/base/diag.h"
#include "common/input/detect.h"

/* The places of the header's numbers, which are big-endian. */
enum {
	HEADER_MAJOR = 4,
	HEADER_SIZE = 8,
	HEADER_METADATA = 24,
	HEADER_START_NS = 32,
	HEADER_DURATION_NS = 40,
	HEADER_START_TICKS = 48,
	HEADER_TICKS_PER_SECOND = 56,
	HEADER_BYTES = 68
};
enum { EVENT_METADATA, EVENT_CHECKPOINT };
enum { READ_BYTES = 1 << 16 };

struct pool_key {
	uint64_t type, id;
};

static uint64_t
header_number(const struct chunk *c, size_t place, size_t size)
{
	uint64_t n = 0;

	for (size_t i = 0; i < size; i++)
		n = n << 8 | (unsigned char)c->bytes.at[place + i];
	return n;
}

/* Memory grows with what arrives, whatever size a damaged header claims. */
static bool
fill(struct buf *b, struct byte_stream *input, uint64_t size)
{
	for (size_t n = 1; b->len < size && n > 0; b->len += n) {
		const size_t wanted = (size_t)MIN(size - b->len, READ_BYTES);

		VEC_RESERVE(*b, b->len + wanted);
		n = bytes_read(input, b->at + b->len, wanted);
	}
	return b->len == size;
}

/* Notes where each value lies. A pool has no length, so every one has to be walked. */
static void
read_checkpoint(struct chunk *c, struct cursor *event)
{
	/* Its start, its duration, the distance to the one before, and its kind. */
	for (int i = 0; i < 3; i++)
		(void)cursor_varint(event);
	(void)cursor_take(event, 1);
	for (uint32_t pools = cursor_count(event); pools > 0; pools--) {
		const struct field f = { .type = types_by_id(&c->types, cursor_varint(event)) };

		for (uint32_t n = cursor_count(event); n > 0; n--) {
			const struct pool_key key = { f.type, cursor_varint(event) };

			if (f.type == NONE)
				cursor_fail(event, "a pool has a type that the metadata lacks");
			if (intern_add(
				&c->pooled, (struct text){ (const char *)&key, sizeof(key) }) ==
			    c->place_of.len)
				VEC_PUSH(c->place_of, event->at);
			types_skip_field(&c->types, event, &f);
		}
	}
}

static void
index_chunk(struct chunk *c)
{
	const uint64_t metadata = header_number(c, HEADER_METADATA, 8);
	struct cursor rest = { c->bytes.at, c->bytes.at + c->bytes.len, &c->origin };

	c->origin.start = c->bytes.at;
	c->start_ns = header_number(c, HEADER_START_NS, 8);
	c->duration_ns = header_number(c, HEADER_DURATION_NS, 8);
	c->start_ticks = header_number(c, HEADER_START_TICKS, 8);
	c->ticks_per_second = header_number(c, HEADER_TICKS_PER_SECOND, 8);
	if (metadata < HEADER_BYTES || metadata >= c->bytes.len || c->ticks_per_second == 0)
		cursor_fail(&rest, "a chunk's header has no metadata, or no clock");
	c->events = (struct cursor){ rest.at + HEADER_BYTES, rest.end, rest.origin };
	rest.at += metadata;
	struct cursor event = cursor_event(&rest);

	if (cursor_varint(&event) != EVENT_METADATA)
		cursor_fail(&event, "the metadata is not where the header says");
	types_read(&c->types, &event);
	for (rest = c->events; rest.at < rest.end;) {
		event = cursor_event(&rest);
		if (cursor_varint(&event) == EVENT_CHECKPOINT)
			read_checkpoint(c, &event);
	}
}

bool
chunk_next(struct chunk *c, struct byte_stream *input)
{
	const char *file = c->origin.file;
	const uint64_t offset = c->origin.offset += c->bytes.len;
	const bool has_magic = bytes_starts(input, TEXT(DETECT_JFR_MAGIC));

	chunk_free(c);
	if (offset == 0 && !has_magic)
		die("%s: %s", file,
		    bytes_peek(input, 1).len == 0 ? "the input is empty"
						  : "not a recording of Java Flight Recorder");
	if (bytes_peek(input, 1).len == 0)
		return false;
	const bool has_header = has_magic && fill(&c->bytes, input, HEADER_BYTES);
	const uint64_t major = has_header ? header_number(c, HEADER_MAJOR, 2) : 0;

	if (has_header && major != 1 && major != 2)
		die("%s: byte %" PRIu64 ": the format's version is %" PRIu64 "; 1 and 2 are read",
		    file, offset, major);
	/* A writer that is killed has not yet said where its metadata is. */
	if (has_header && header_number(c, HEADER_METADATA, 8) != 0 &&
	    fill(&c->bytes, input, header_number(c, HEADER_SIZE, 8))) {
		index_chunk(c);
		return true;
	}
	if (offset == 0)
		die("%s: the recording is cut off in its first chunk, so none of it can be read",
		    file);
	c->is_cut_off = true;
	return false;
}

void
chunk_free(struct chunk *c)
{
	VEC_FREE(c->bytes);
	types_free(&c->types);
	intern_free(&c->pooled);
	VEC_FREE(c->place_of);
}

struct value
chunk_take_event(const struct chunk *c, struct cursor *events)
{
	struct cursor event = cursor_event(events);
	const uint64_t id = cursor_varint(&event);

	return (struct value){ id > EVENT_CHECKPOINT ? types_by_id(&c->types, id) : NONE, NONE, 0,
		event };
}

/* Replaces a value that is an id with what the pool of its type has for it. */
static struct value
look_up(const struct chunk *c, struct value v)
{
	const struct pool_key key = { v.type, cursor_varint(&v.bytes) };

	v.pooled = intern_find(&c->pooled, (struct text){ (const char *)&key, sizeof(key) });
	if (v.pooled == NONE)
		v.type = NONE;
	else
		v.bytes = (struct cursor){ c->place_of.at[v.pooled], c->events.end, &c->origin };
	return v;
}

struct value
chunk_field(const struct chunk *c, struct value v, struct text name)
{
	const struct types *t = &c->types;

	for (uint32_t i = 0; v.type != NONE && i < t->all.at[v.type].fields; i++) {
		const struct field *f = &t->fields.at[t->all.at[v.type].first_field + i];

		if (!text_equal(intern_text(&t->words, f->name), name)) {
			types_skip_field(t, &v.bytes, f);
			continue;
		}
		const uint32_t items = f->is_array ? cursor_count(&v.bytes) : 0;

		v = (struct value){ f->type, NONE, items, v.bytes };
		if (f->pooled && f->is_array)
			cursor_fail(&v.bytes, "a field is an array of ids, in place of values");
		return f->pooled ? look_up(c, v) : v;
	}
	return (struct value){ NONE, NONE, 0, v.bytes };
}

void
chunk_next_item(const struct chunk *c, struct value *v)
{
	types_skip_field(&c->types, &v->bytes, &(const struct field){ .type = v->type });
	v->items--;
}

static bool
is_encoded(const struct chunk *c, struct value v, enum encoding encoding)
{
	return v.type != NONE && c->types.all.at[v.type].encoding == encoding;
}

uint64_t
chunk_number(const struct chunk *c, struct value v)
{
	if (is_encoded(c, v, ENCODING_FIXED))
		return (unsigned char)cursor_take(&v.bytes, 1).ptr[0];
	return is_encoded(c, v, ENCODING_VARINT) ? cursor_varint(&v.bytes) : 0;
}

void
chunk_add_string(const struct chunk *c, struct value v, struct buf *out)
{
	/* Names are symbols, which hold nothing but a string. */
	if (is_encoded(c, v, ENCODING_FIELDS))
		v = chunk_field(c, v, TEXT("string"));
	if (!is_encoded(c, v, ENCODING_STRING) || cursor_string(&v.bytes, out))
		return;
	v = look_up(c, v);
	if (v.type != NONE)
		(void)cursor_string(&v.bytes, out);
}
