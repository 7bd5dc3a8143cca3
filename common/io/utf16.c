#include "common/io/utf16.h"

#include <inttypes.h>

#include "common/base/diag.h"
#include "common/base/utf8.h"

enum { UNITS = 1 << 14 };

struct utf16 {
	struct byte_stream source;
	bool big_endian;
	uint32_t high; /* A surrogate that waits for its other half, or 0. */
	uint64_t read;
	struct buf decoded;
	size_t taken;
	unsigned char raw[UNITS * 2];
};

static void
decode_unit(struct utf16 *u, uint32_t unit)
{
	const bool low = unit >= 0xdc00 && unit < 0xe000;
	const uint32_t high = u->high;

	u->high = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
	if (high != 0 && low) {
		utf8_add(&u->decoded, 0x10000 + ((high - 0xd800) << 10) + (unit - 0xdc00));
		return;
	}
	if (high != 0 || low)
		utf8_add(&u->decoded, UTF8_REPLACEMENT);
	if (u->high == 0 && !low)
		utf8_add(&u->decoded, unit);
}

static size_t
pull_decoded(struct byte_stream *self, char *out, size_t size)
{
	struct utf16 *u = (struct utf16 *)self;

	while (u->taken == u->decoded.len) {
		const size_t n = bytes_fill(self->below, (char *)u->raw, sizeof(u->raw));

		u->read += n;
		if (n % 2 != 0 || (n == 0 && u->high != 0))
			die("%s: byte %" PRIu64 ": the UTF-16 text ends inside a character",
			    self->name, u->read);
		if (n == 0)
			return 0;
		u->taken = u->decoded.len = 0;
		for (size_t i = 0; i < n; i += 2)
			decode_unit(u,
			    (uint32_t)u->raw[i + !u->big_endian] << 8 | u->raw[i + u->big_endian]);
	}
	size = MIN(size, u->decoded.len - u->taken);
	memcpy(out, u->decoded.at + u->taken, size);
	u->taken += size;
	return size;
}

static void
release(struct byte_stream *self)
{
	free(((struct utf16 *)self)->decoded.at);
}

struct byte_stream *
bytes_utf16(struct byte_stream *below, bool big_endian)
{
	struct utf16 *u = mem_zeroed(1, sizeof(*u));

	u->source = (struct byte_stream){
		.name = below->name, .pull = pull_decoded, .release = release, .below = below
	};
	u->big_endian = big_endian;
	u->read = 2;
	return &u->source;
}
