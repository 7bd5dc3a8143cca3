#include "cmd/gecko2folded/jslb.h"

#include <inttypes.h>
#include <math.h>

#include "common/base/diag.h"
#include "common/codec/json_tokenizer.h"
#include "common/io/byte_stream.h"

enum { VERSION_AT = 8, COUNT_AT = 12, ROOT_AT = 16, SLABS_AT = 20, ENTRY_BYTES = 12 };
enum { I8, U8, I16, U16, I32, U32, F32, F64, I64, U64, JSON_SLAB };
/* Slabs that are used many times over could otherwise stand for any amount of JSON. */
enum { EXPANSION_MAX = 64, STEP_BYTES = 1 << 14 };

static const uint8_t widths[] = { 1, 1, 2, 2, 4, 4, 4, 8, 8, 8, 1 };

struct slab {
	uint32_t index, type;
	struct text rest;
	bool started;
};

struct jslb {
	struct byte_stream source;
	struct buf file, text;
	size_t taken; /* Of the text. */
	uint32_t count;
	bool *is_open;
	VEC(struct slab) open;
	uint64_t expanded;
};

static uint64_t
little_endian(const char *p, size_t width)
{
	uint64_t n = 0;

	while (width-- > 0)
		n = n << 8 | (unsigned char)p[width];
	return n;
}

static _Noreturn void
fail(const struct jslb *c, size_t offset, const char *cause)
{
	die("%s: byte %zu: %s", c->source.below->name, offset, cause);
}

static uint32_t
word_at(const struct jslb *c, size_t offset)
{
	if (offset + 4 > c->file.len)
		fail(c, c->file.len, "the JSLB container is cut off");
	return (uint32_t)little_endian(c->file.at + offset, 4);
}

static struct slab
slab_at(const struct jslb *c, uint32_t index)
{
	const size_t entry = SLABS_AT + (size_t)index * ENTRY_BYTES;
	const uint32_t type = word_at(c, entry), offset = word_at(c, entry + 4),
		       len = word_at(c, entry + 8);

	if (type > JSON_SLAB || len % widths[type] != 0)
		fail(
		    c, entry, "a JSLB slab has an unknown type, or a length that does not suit it");
	if ((uint64_t)offset + len > c->file.len)
		fail(c, c->file.len, "the JSLB container is cut off");
	return (struct slab){ index, type, { c->file.at + offset, len }, false };
}

static void
enter(struct jslb *c, uint64_t index, size_t referrer)
{
	if (index >= c->count)
		fail(c, referrer, "a reference names no JSLB slab");
	if (c->is_open[index])
		fail(c, referrer, "JSLB slabs refer to each other in a cycle");
	VEC_PUSH(c->open, slab_at(c, (uint32_t)index));
	c->is_open[index] = true;
	c->expanded += VEC_LAST(c->open).rest.len;
	if (c->expanded > (uint64_t)c->file.len * EXPANSION_MAX)
		fail(c, referrer, "JSLB slabs are referred to too many times");
}

static void
add_number(struct buf *out, uint32_t type, uint64_t bits)
{
	const uint64_t sign = (uint64_t)1 << (8 * widths[type] - 1);
	const union {
		uint32_t bits;
		float value;
	} narrow = { (uint32_t)bits };
	const union {
		uint64_t bits;
		double value;
	} wide = { bits };
	const double real = type == F32 ? (double)narrow.value : wide.value;

	if (type == F32 || type == F64) {
		if (isfinite(real))
			buf_printf(out, "%.17g", real);
		else
			buf_add_string(out, "null");
	} else if (type % 2 == 0 && (bits & sign) != 0) {
		buf_printf(out, "-%" PRIu64, sign - (bits - sign));
	} else {
		buf_printf(out, "%" PRIu64, bits);
	}
}

static void
expand_numbers(struct jslb *c, struct slab *slab)
{
	const size_t width = widths[slab->type];

	if (!slab->started)
		buf_add_byte(&c->text, '[');
	slab->started = true;
	while (slab->rest.len > 0 && c->text.len < STEP_BYTES) {
		add_number(&c->text, slab->type, little_endian(slab->rest.ptr, width));
		slab->rest = text_from(slab->rest, width);
		if (slab->rest.len > 0)
			buf_add_byte(&c->text, ',');
	}
	if (slab->rest.len == 0)
		buf_add_byte(&c->text, ']');
}

static bool
take(struct text *t, struct text token)
{
	*t = text_from(*t, text_span(*t, is_space));
	return text_take(t, token);
}

/* Takes {"$s":N} off the front. */
static bool
take_reference(struct text *rest, uint64_t *index)
{
	struct text t = *rest;

	if (!take(&t, TEXT("{")) || !take(&t, TEXT("\"$s\"")) || !take(&t, TEXT(":")) ||
	    !take(&t, TEXT("")))
		return false;
	const struct text digits = text_slice(t, 0, text_span(t, is_digit));
	t = text_from(t, digits.len);
	if (!text_to_unsigned(digits, 10, index) || !take(&t, TEXT("}")))
		return false;
	*rest = t;
	return true;
}

/* Copies JSON up to the next reference, and enters that slab. */
static void
expand_json(struct jslb *c, struct slab *slab)
{
	while (slab->rest.len > 0 && c->text.len < STEP_BYTES) {
		const size_t offset = (size_t)(slab->rest.ptr - c->file.at);
		uint64_t index = 0;
		size_t n = 1;

		if (slab->rest.ptr[0] == '{' && take_reference(&slab->rest, &index)) {
			enter(c, index, offset);
			return;
		}
		if (slab->rest.ptr[0] == '"') {
			const size_t quote = tokenizer_find_quote(text_from(slab->rest, 1));

			n = quote != NOT_FOUND ? quote + 2 : slab->rest.len;
		}
		buf_add(&c->text, text_slice(slab->rest, 0, n));
		slab->rest = text_from(slab->rest, n);
	}
}

static size_t
pull(struct byte_stream *self, char *out, size_t size)
{
	struct jslb *c = (struct jslb *)self;

	while (c->taken == c->text.len) {
		c->taken = c->text.len = 0;
		if (c->open.len == 0)
			return 0;
		struct slab *slab = &VEC_LAST(c->open);

		if (slab->rest.len == 0 && (slab->started || slab->type == JSON_SLAB))
			c->is_open[c->open.at[--c->open.len].index] = false;
		else if (slab->type == JSON_SLAB)
			expand_json(c, slab);
		else
			expand_numbers(c, slab);
	}
	size = MIN(size, c->text.len - c->taken);
	memcpy(out, c->text.at + c->taken, size);
	c->taken += size;
	return size;
}

static void
release(struct byte_stream *self)
{
	struct jslb *c = (struct jslb *)self;

	free(c->file.at);
	free(c->text.at);
	free(c->is_open);
	free(c->open.at);
}

struct byte_stream *
jslb_open(struct byte_stream *below)
{
	struct jslb *c = mem_zeroed(1, sizeof(*c));

	c->source = (struct byte_stream){
		.name = below->name, .pull = pull, .release = release, .below = below
	};
	bytes_slurp(below, &c->file);
	if (word_at(c, VERSION_AT) != 1)
		fail(c, VERSION_AT, "this version of the JSLB container is not known");
	c->count = word_at(c, COUNT_AT);
	for (uint32_t i = 0; i < c->count; i++)
		(void)slab_at(c, i);
	c->is_open = mem_zeroed(c->count, sizeof(*c->is_open));
	enter(c, word_at(c, ROOT_AT), ROOT_AT);
	return &c->source;
}
