#include "common/codec/json_tokenizer.h"
#include "common/base/diag.h"
#include "common/io/byte_stream.h"
#include <inttypes.h>
#include <yajl/yajl_parse.h>

#define STRING_MAX ((uint64_t)256 << 20)

enum { CHUNK_BYTES = 16 << 10, DEPTH_MAX = 250000 };

struct tokenizer {
	struct byte_stream *source;
	yajl_handle parser, piece_parser;
	size_t depth;
	bool started, ended, in_string;
	struct buf fault; /* Reported once the tokens before it are used. */

	/* The chunk is parsed up to start, and can be up to cut; the rest is half an escape. */
	size_t start, cut, len;
	struct token *free; /* The first unused one. */
	struct buf long_string;
	size_t copied;
	struct token tokens[CHUNK_BYTES + 1]; /* One a byte at most, and one begun earlier. */
	char chunk[CHUNK_BYTES];
	char copies[3 * CHUNK_BYTES]; /* Texts that yajl decoded, or joined from two chunks. */
};

enum { UNIT_BYTES = 6, PAIR_BYTES = 12 };

/* Returns the code unit of a \uXXXX at the offset, or 0. */
static uint64_t
unit_at(struct text raw, size_t i)
{
	uint64_t unit = 0;

	if (i + UNIT_BYTES > raw.len || !text_starts(text_from(raw, i), TEXT("\\u")) ||
	    !text_to_unsigned(text_slice(raw, i + 2, i + UNIT_BYTES), 16, &unit))
		return 0;
	return unit;
}

/*
 * Overwrites each escape of a lone surrogate, which yajl would garble, with that of U+FFFD.
 * Returns how many bytes can be used without cutting an escape or a pair of them: all, if the
 * text is the last. It must not start inside an escape.
 */
static size_t
repair_escapes(char *raw, size_t len, bool last)
{
	const struct text all = { raw, len };

	for (size_t i = 0; i < len;) {
		const char *backslash = memchr(raw + i, '\\', len - i);

		if (backslash == NULL)
			break;
		i = (size_t)(backslash - raw);
		if (!last && len - i < PAIR_BYTES)
			return i;
		const uint64_t unit = unit_at(all, i);

		if (unit >> 10 == 0xd800 >> 10 &&
		    unit_at(all, i + UNIT_BYTES) >> 10 == 0xdc00 >> 10) {
			i += PAIR_BYTES;
			continue;
		}
		if (unit >> 11 == 0xd800 >> 11) {
			memset(raw + i + 2, 'f', 3);
			raw[i + UNIT_BYTES - 1] = 'd';
		}
		i += 2;
	}
	return len;
}

static bool
is_backslash(char c)
{
	return c == '\\';
}

size_t
tokenizer_find_quote(struct text raw)
{
	for (size_t from = 0; from < raw.len;) {
		const char *quote = memchr(raw.ptr + from, '"', raw.len - from);

		if (quote == NULL)
			break;
		const size_t at = (size_t)(quote - raw.ptr);
		if (text_span_back(text_slice(raw, from, at), is_backslash) % 2 == 0)
			return at;
		from = at + 1;
	}
	return NOT_FOUND;
}

static inline int
add(struct tokenizer *t, enum json_type type, const char *ptr, size_t len, size_t end)
{
	*t->free++ = (struct token){ ptr, (uint32_t)len, (uint16_t)end, (uint8_t)type };
	return 1;
}

static size_t
consumed(const struct tokenizer *t)
{
	return t->start + yajl_get_bytes_consumed(t->parser);
}

static int
add_copy(struct tokenizer *t, enum json_type type, const char *ptr, size_t len)
{
	if (len > sizeof(t->copies) - t->copied) {
		buf_add_string(&t->fault, "a number is too long");
		return 0;
	}
	t->copied += len;
	return add(t, type, memcpy(t->copies + t->copied - len, ptr, len), len, consumed(t));
}

static inline int
add_text(struct tokenizer *t, enum json_type type, const char *ptr, size_t len)
{
	const size_t offset = (uintptr_t)ptr - (uintptr_t)t->chunk;

	if (offset >= sizeof(t->chunk))
		return add_copy(t, type, ptr, len);
	return add(t, type, ptr, len, offset + len + (type != JSON_NUMBER));
}

static inline int
add_opening(struct tokenizer *t, enum json_type type)
{
	if (++t->depth <= DEPTH_MAX)
		return add(t, type, "", 0, 0);
	buf_add_string(&t->fault, "JSON is nested deeper than the limit of 250,000");
	return 0;
}

static int
on_null(void *t)
{
	return add(t, JSON_NULL, "", 0, 0);
}

static int
on_boolean(void *t, int value)
{
	return add(t, value ? JSON_TRUE : JSON_FALSE, "", 0, 0);
}

static int
on_number(void *t, const char *ptr, size_t len)
{
	return add_text(t, JSON_NUMBER, ptr, len);
}

static int
on_string(void *t, const unsigned char *ptr, size_t len)
{
	return add_text(t, JSON_STRING, (const char *)ptr, len);
}

static int
on_key(void *t, const unsigned char *ptr, size_t len)
{
	return add_text(t, JSON_KEY, (const char *)ptr, len);
}

static int
on_object(void *t)
{
	return add_opening(t, JSON_OBJECT);
}

static int
on_array(void *t)
{
	return add_opening(t, JSON_ARRAY);
}

static int
on_close(void *t)
{
	((struct tokenizer *)t)->depth--;
	return add(t, JSON_CLOSE, "", 0, 0);
}

static int
on_piece(void *t, const unsigned char *ptr, size_t len)
{
	buf_add(&((struct tokenizer *)t)->long_string, (struct text){ (const char *)ptr, len });
	return 1;
}

static void *
reallocate(void *context, void *old, size_t size)
{
	(void)context;
	return mem_resize(old, size, 1);
}

static void *
allocate(void *context, size_t size)
{
	return reallocate(context, NULL, size);
}

static void
deallocate(void *context, void *p)
{
	(void)context;
	free(p);
}

static yajl_handle
new_parser(const yajl_callbacks *callbacks, struct tokenizer *t)
{
	yajl_alloc_funcs memory = { allocate, reallocate, deallocate, NULL };
	yajl_handle parser = yajl_alloc(callbacks, &memory, t);

	/* Real profiles hold invalid UTF-8. It is repaired where a string is used. */
	(void)yajl_config(parser, yajl_dont_validate_strings, 1);
	return parser;
}

void
json_open(struct json *j, struct byte_stream *source)
{
	static const yajl_callbacks all = { on_null, on_boolean, NULL, NULL, on_number, on_string,
		on_object, on_key, on_close, on_array, on_close };
	static const yajl_callbacks pieces = { .yajl_string = on_piece };
	struct tokenizer *t = mem_zeroed(1, sizeof(*t));

	t->source = source;
	t->parser = new_parser(&all, t);
	t->piece_parser = new_parser(&pieces, t);
	(void)yajl_config(t->piece_parser, yajl_allow_multiple_values, 1);
	*j = (struct json){
		.name = source->name, .next = t->tokens, .limit = t->tokens, .tokenizer = t
	};
}

void
tokenizer_close(struct json *j)
{
	struct tokenizer *t = j->tokenizer;

	yajl_free(t->parser);
	yajl_free(t->piece_parser);
	bytes_close(t->source);
	free(t->long_string.at);
	free(t->fault.at);
	free(t);
}

static size_t
end_before(const struct tokenizer *t, const struct token *token)
{
	while (token > t->tokens && token[-1].end == 0)
		token--;
	return token > t->tokens ? token[-1].end : 0;
}

uint64_t
tokenizer_offset(const struct json *j)
{
	return j->chunk_offset + end_before(j->tokenizer, j->next);
}

static _Noreturn void
fail(const struct json *j, const char *cause)
{
	die("%s: byte %" PRIu64 ": %s", j->name, j->chunk_offset + j->tokenizer->start, cause);
}

/* Returns what is left to parse of the chunk, reading another if need be: nothing at the end. */
static struct text
unparsed(struct json *j)
{
	struct tokenizer *t = j->tokenizer;

	if (t->start == t->cut && !t->ended) {
		j->chunk_offset += t->cut;
		t->len -= t->cut;
		memmove(t->chunk, t->chunk + t->cut, t->len);
		t->len += bytes_fill(t->source, t->chunk + t->len, sizeof(t->chunk) - t->len);
		t->ended = t->len < sizeof(t->chunk);
		t->start = 0;
		t->cut = repair_escapes(t->chunk, t->len, t->ended);
	}
	return (struct text){ t->chunk + t->start, t->cut - t->start };
}

static bool
feed(struct tokenizer *t, yajl_handle parser, struct text bytes)
{
	if (yajl_parse(parser, (const unsigned char *)bytes.ptr, bytes.len) == yajl_status_ok)
		return true;
	if (t->fault.len == 0) {
		unsigned char *message = yajl_get_error(parser, 0, NULL, 0);
		struct text cause = text_of((char *)message);

		if (text_has(cause, TEXT(": ")))
			cause = text_from(cause, text_find(cause, TEXT(": ")) + 2);
		while (text_ends(cause, TEXT("\n")) || text_ends(cause, TEXT(".")))
			cause.len--;
		buf_add_string(&t->fault, "not valid JSON: ");
		buf_add(&t->fault, cause);
		yajl_free_error(parser, message);
	}
	return false;
}

static void
keep_piece(struct json *j, struct text piece)
{
	struct tokenizer *t = j->tokenizer;

	if (!text_has(piece, TEXT("\\")))
		buf_add(&t->long_string, piece);
	else if (!feed(t, t->piece_parser, TEXT("\"")) || !feed(t, t->piece_parser, piece) ||
	    !feed(t, t->piece_parser, TEXT("\"")))
		fail(j, buf_string(&t->fault));
}

/*
 * yajl holds on to an unfinished token, and scans it again with every chunk. So a string that
 * outlasts a chunk is closed early, as far as yajl knows, and the rest is gathered here.
 */
static void
read_long_string(struct json *j)
{
	struct tokenizer *t = j->tokenizer;

	if (!feed(t, t->parser, TEXT("\"")) || t->free != t->tokens + 1)
		fail(j, t->fault.len > 0 ? buf_string(&t->fault) : "not valid JSON");
	struct token *token = t->tokens;
	uint64_t length = token->len;

	buf_set(&t->long_string, (struct text){ token->ptr, token->len });
	while (t->in_string) {
		struct text piece = unparsed(j);
		const size_t quote = tokenizer_find_quote(piece);

		if (piece.len == 0)
			fail(j, "the JSON is cut off");
		t->in_string = quote == NOT_FOUND;
		piece.len = MIN(quote, piece.len);
		length += piece.len;
		if (length > STRING_MAX)
			fail(j, "a JSON string is longer than the limit of 256 MiB");
		if (!j->skipping)
			keep_piece(j, piece);
		t->start += piece.len + !t->in_string;
	}
	*token = (struct token){ buf_text(&t->long_string).ptr, (uint32_t)t->long_string.len,
		(uint16_t)t->start, token->type };
}

static void
parse_chunk(struct json *j, struct text bytes)
{
	struct tokenizer *t = j->tokenizer;

	if (!feed(t, t->parser, bytes)) {
		t->start += yajl_get_bytes_consumed(t->parser);
		return;
	}
	/* After the last string, a quote can only have opened another. */
	const size_t tail = MAX(end_before(t, t->free), t->start);
	t->in_string = memchr(t->chunk + tail, '"', t->cut - tail) != NULL;
	if (t->free == t->tokens && !t->in_string && bytes.len > CHUNK_BYTES / 2 &&
	    text_all(text_from(bytes, bytes.len / 2), is_digit))
		fail(j, "a number is too long");
	t->start = t->cut;
}

static void
parse_end(struct json *j)
{
	struct tokenizer *t = j->tokenizer;

	if (t->in_string)
		fail(j, "the JSON is cut off");
	/* A last number is not delivered: it may be half of one, and is no profile by itself. */
	(void)add(t, t->depth > 0 ? JSON_CUT_OFF : JSON_END, "", 0, t->start);
	if (t->depth > 0)
		return;
	if (!t->started)
		fail(j,
		    j->chunk_offset + t->len == 0 ? "the input is empty"
						  : "not a JSON object or array");
	if (yajl_complete_parse(t->parser) != yajl_status_ok || t->free != t->tokens + 1)
		fail(j, "not valid JSON: trailing garbage");
}

void
tokenizer_refill(struct json *j)
{
	struct tokenizer *t = j->tokenizer;

	t->free = t->tokens;
	t->copied = 0;
	VEC_FREE(t->long_string);
	while (t->free == t->tokens) {
		if (t->fault.len > 0)
			fail(j, buf_string(&t->fault));
		const struct text bytes = unparsed(j);

		if (bytes.len == 0)
			parse_end(j);
		else if (t->in_string && tokenizer_find_quote(bytes) == NOT_FOUND)
			read_long_string(j);
		else
			parse_chunk(j, bytes);
	}
	t->started = true;
	j->next = t->tokens;
	j->limit = t->free;
}
