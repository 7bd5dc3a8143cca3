#include "common/codec/protobuf.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/base/diag.h"

enum { VARINT = 0, FIXED_64 = 1, WITH_LENGTH = 2, FIXED_32 = 5, TYPE_BITS = 3 };
enum { CAUSE_MAX = 1024, HEAD_BYTES_MAX = 20, FIELD_BYTES_MAX = 64 << 20 };

void
wire_fail(const struct wire *w, const char *format, ...)
{
	char cause[CAUSE_MAX];
	va_list args;

	va_start(args, format);
	(void)vsnprintf(cause, sizeof(cause), format, args);
	va_end(args);
	die("%s: byte %" PRIu64 ": %s", w->file, w->offset, cause);
}

static void
advance(struct wire *w, size_t n)
{
	w->rest = text_from(w->rest, n);
	w->offset += n;
}

uint64_t
wire_take_varint(struct wire *w)
{
	uint64_t n = 0;

	for (unsigned i = 0; i < MIN(w->rest.len, 10); i++) {
		n |= (uint64_t)(w->rest.ptr[i] & 0x7f) << 7 * i;
		if ((w->rest.ptr[i] & 0x80) == 0) {
			advance(w, i + 1);
			return n;
		}
	}
	wire_fail(w, "a number is cut off, or too long: the file is cut or corrupt");
}

/* Reads a field as far as its content, and returns the length of that. */
static uint64_t
take_head(struct wire *w, struct wire_field *f)
{
	const struct wire start = *w;
	const uint64_t tag = wire_take_varint(w), type = tag % (1 << TYPE_BITS);

	*f = (struct wire_field){ tag >> TYPE_BITS, type == WITH_LENGTH, 0, *w };
	if (f->number == 0 || (type > WITH_LENGTH && type != FIXED_32))
		wire_fail(&start,
		    "this is no field of a protobuf: the file is corrupt, or of another format");
	if (type == WITH_LENGTH)
		return wire_take_varint(w);
	if (type == VARINT) {
		f->value = wire_take_varint(w);
		f->bytes.rest.len -= w->rest.len;
		return 0;
	}
	f->number = 0;
	return type == FIXED_64 ? 8 : 4;
}

bool
wire_next(struct wire *w, struct wire_field *f)
{
	if (w->rest.len == 0)
		return false;
	const uint64_t length = take_head(w, f);

	if (length > w->rest.len)
		wire_fail(w,
		    "a length of %" PRIu64 " goes past the end: the file is cut or corrupt",
		    length);
	if (f->has_length)
		f->bytes =
		    (struct wire){ text_slice(w->rest, 0, (size_t)length), w->file, w->offset };
	advance(w, (size_t)length);
	return true;
}

bool
wire_next_in_stream(struct byte_stream *s, uint64_t *offset, struct wire_field *f)
{
	struct wire w = { bytes_peek(s, HEAD_BYTES_MAX), s->name, *offset }, head = w;

	if (w.rest.len == 0)
		return false;
	const uint64_t length = take_head(&head, f), head_length = head.offset - w.offset;

	if (length > FIELD_BYTES_MAX)
		wire_fail(&head,
		    "a length of %" PRIu64 " is over the limit of 64 MiB: the file may be corrupt",
		    length);
	/* The buffer grows with the bytes that come, not with the length that is claimed. */
	while (w.rest.len - head_length < length && !s->ended)
		w.rest = bytes_peek(s, (size_t)(head_length + MIN(length, 2 * w.rest.len)));
	(void)wire_next(&w, f);
	s->taken += (size_t)(w.offset - *offset);
	*offset = w.offset;
	return true;
}

struct wire
wire_content(const struct wire_field *f)
{
	if (!f->has_length)
		wire_fail(&f->bytes,
		    "a number in place of a message: the file is corrupt, or of another format");
	return f->bytes;
}

void
wire_read_numbers(const struct wire_field *message, uint64_t *values, size_t n)
{
	struct wire w = wire_content(message);
	struct wire_field f;

	memset(values, 0, n * sizeof(*values));
	while (wire_next(&w, &f))
		if (f.number < n)
			values[f.number] = f.value;
}

void
wire_add_varint(struct buf *out, uint64_t n)
{
	for (; n >= 0x80; n >>= 7)
		buf_add_byte(out, (char)(n | 0x80));
	buf_add_byte(out, (char)n);
}

void
wire_put_number(struct buf *out, unsigned field, uint64_t n)
{
	if (n == 0)
		return;
	wire_add_varint(out, field << TYPE_BITS | VARINT);
	wire_add_varint(out, n);
}

void
wire_put_bytes(struct buf *out, unsigned field, struct text bytes)
{
	wire_add_varint(out, field << TYPE_BITS | WITH_LENGTH);
	wire_add_varint(out, bytes.len);
	buf_add(out, bytes);
}
