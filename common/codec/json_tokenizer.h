/*
 * Turns yajl's callbacks into tokens that a reader pulls, one small chunk of input at a time.
 * Use it through json_reader.h.
 */
#ifndef COMMON_CODEC_JSON_TOKENIZER_H
#define COMMON_CODEC_JSON_TOKENIZER_H

#include "common/base/text.h"
#include "common/io/byte_stream.h"

enum json_type {
	JSON_NULL,
	JSON_FALSE,
	JSON_TRUE,
	JSON_NUMBER,
	JSON_STRING,
	JSON_OBJECT,
	JSON_ARRAY,
	JSON_KEY,
	JSON_CLOSE,
	JSON_CUT_OFF, /* The input ended between two tokens, with the document open. */
	JSON_END
};

struct token {
	const char *ptr;
	uint32_t len;
	uint16_t end; /* Within the chunk. Only numbers, strings and keys are sure to have one. */
	uint8_t type;
};

struct json {
	const char *name;
	const struct token *next, *limit;
	uint64_t chunk_offset;
	bool skipping;      /* A long string need not be kept. */
	const char *member; /* The key whose value is being read, or NULL. */
	struct tokenizer *tokenizer;
};

/* Takes over the source. */
void json_open(struct json *j, struct byte_stream *source);
/* The offset in the input just after the last token taken, or near it. */
uint64_t tokenizer_offset(const struct json *j);
/* Replaces the used tokens with at least one more, or exits at a fault in the syntax. */
void tokenizer_refill(struct json *j);
void tokenizer_close(struct json *j);

/* Returns the offset of the quote that ends a string's contents, or NOT_FOUND. */
size_t tokenizer_find_quote(struct text raw);

#endif
