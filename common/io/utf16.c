#include "common/io/utf16.h"

#include <inttypes.h>

#include "common/base/diag.h"
#include "common/base/utf8.h"

enum { STEP_BYTES = 1 << 15, HIGH = 0xd800, LOW = 0xdc00, HALF_BITS = 10 };

struct utf16 {
	struct byte_stream stream;
	bool big_endian;
	uint64_t read;
	struct text rest; /* Of what is decoded. */
	char decoded[STEP_BYTES / 2 * UTF8_MAX];
};

static uint32_t
unit_at(const struct utf16 *u, struct text raw, size_t i)
{
	return (uint32_t)(unsigned char)raw.ptr[i + !u->big_endian] << 8 |
	    (unsigned char)raw.ptr[i + u->big_endian];
}

static size_t
pull(struct byte_stream *self, char *out, size_t size)
{
	struct utf16 *u = (struct utf16 *)self;
	const struct text raw =
	    u->rest.len == 0 ? bytes_peek(self->below, STEP_BYTES + 2) : TEXT("");
	size_t i = 0, len = 0;

	for (; i < MIN(raw.len, STEP_BYTES); i += 2) {
		uint32_t c = i + 2 <= raw.len ? unit_at(u, raw, i) : HIGH;

		if ((c - HIGH) >> HALF_BITS == 0 && i + 4 > raw.len)
			die("%s: byte %" PRIu64 ": the UTF-16 text ends inside a character",
			    self->name, u->read + raw.len);
		if ((c - HIGH) >> HALF_BITS == 0 &&
		    (unit_at(u, raw, i + 2) - LOW) >> HALF_BITS == 0)
			c = 0x10000 + ((c - HIGH) << HALF_BITS) + unit_at(u, raw, i += 2) - LOW;
		len += utf8_encode(
		    u->decoded + len, (c - HIGH) >> HALF_BITS <= 1 ? UTF8_REPLACEMENT : c);
		u->rest = (struct text){ u->decoded, len };
	}
	self->below->taken += i;
	u->read += i;
	size = MIN(size, u->rest.len);
	memcpy(out, u->rest.ptr, size);
	u->rest = text_from(u->rest, size);
	return size;
}

struct byte_stream *
bytes_utf16(struct byte_stream *below, bool big_endian)
{
	struct utf16 *u = mem_resize(NULL, 1, sizeof(*u));

	*u = (struct utf16){ { .name = below->name, .pull = pull, .below = below }, big_endian, 2,
		TEXT(""), "" };
	return &u->stream;
}
