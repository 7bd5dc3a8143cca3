#include "cmd/jfr2folded/cursor.h"

#include <inttypes.h>

#include "common/base/diag.h"
#include "common/base/utf8.h"

enum { STRING_NULL, STRING_EMPTY, STRING_POOLED, STRING_UTF8, STRING_UTF16, STRING_LATIN1 };
enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };

void
cursor_fail(const struct cursor *c, const char *cause)
{
	die("%s: byte %" PRIu64 ": the recording is damaged: %s", c->origin->file,
	    c->origin->offset + (uint64_t)(c->at - c->origin->start), cause);
}

struct text
cursor_take(struct cursor *c, uint64_t n)
{
	if (n > (uint64_t)(c->end - c->at))
		cursor_fail(c, "a value runs past the end of its event");
	c->at += n;
	return (struct text){ c->at - n, (size_t)n };
}

static uint8_t
take_byte(struct cursor *c)
{
	return (uint8_t)cursor_take(c, 1).ptr[0];
}

/* Unlike protobuf's, its ninth byte is its last, and counts whole. */
uint64_t
cursor_varint(struct cursor *c)
{
	uint64_t n = 0;

	if (c->at < c->end && (uint8_t)*c->at < 0x80)
		return (uint8_t)*c->at++;
	for (unsigned shift = 0; shift < 56; shift += 7) {
		const uint8_t byte = take_byte(c);

		n |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return n;
	}
	return n | (uint64_t)take_byte(c) << 56;
}

uint32_t
cursor_count(struct cursor *c)
{
	const uint64_t n = cursor_varint(c);

	if (n > (uint64_t)(c->end - c->at) || n > INT32_MAX)
		cursor_fail(c, "a length is more than its event holds");
	return (uint32_t)n;
}

struct cursor
cursor_event(struct cursor *c)
{
	struct cursor event = *c;
	const uint64_t size = cursor_varint(&event);

	if (size <= (uint64_t)(event.at - c->at) || size > (uint64_t)(c->end - c->at))
		cursor_fail(c, "an event's size does not fit its chunk");
	event.end = c->at += size;
	return event;
}

/* Half of a pair of surrogates, in the three bytes that Java's UTF-8 gives it; or else 0. */
static uint32_t
surrogate_at(struct text t)
{
	const unsigned char *p = (const unsigned char *)t.ptr;

	return t.len >= 3 && p[0] == 0xed && p[1] >= 0xa0
	    ? 0xd000 | (p[1] & 0x3fU) << 6 | (p[2] & 0x3fU)
	    : 0;
}

/* Appends a UTF-16 unit. A high surrogate waits for its low one. */
static void
add_unit(struct buf *out, uint32_t unit, uint32_t *high)
{
	const bool is_high = (unit - HIGH_SURROGATE) >> SURROGATE_BITS == 0,
		   is_low = (unit - LOW_SURROGATE) >> SURROGATE_BITS == 0;

	if (is_low && *high != 0)
		utf8_add(out,
		    0x10000 + ((*high - HIGH_SURROGATE) << SURROGATE_BITS) + unit - LOW_SURROGATE);
	else if (!is_high)
		utf8_add(out, is_low ? UTF8_REPLACEMENT : unit);
	*high = is_high ? unit : 0;
}

bool
cursor_string(struct cursor *c, struct buf *out)
{
	const uint8_t form = take_byte(c);
	uint32_t high = 0;

	if (form > STRING_LATIN1)
		cursor_fail(c, "a string has an unknown encoding");
	if (form <= STRING_POOLED)
		return form != STRING_POOLED;
	uint32_t length = cursor_count(c);

	for (; form == STRING_UTF16 && length > 0; length--) {
		const uint16_t unit = (uint16_t)cursor_varint(c);

		if (out != NULL && unit < 0x80 && high == 0)
			buf_add_byte(out, (char)unit);
		else if (out != NULL)
			add_unit(out, unit, &high);
	}
	for (struct text t = cursor_take(c, length); out != NULL && t.len > 0;) {
		const uint32_t half = form == STRING_UTF8 ? surrogate_at(t) : 0;

		if (half != 0 || (form == STRING_LATIN1 && (uint8_t)t.ptr[0] >= 0x80))
			add_unit(out, half != 0 ? half : (unsigned char)t.ptr[0], &high);
		else
			buf_add_byte(out, t.ptr[0]);
		t = text_from(t, half != 0 ? 3 : 1);
	}
	return true;
}
