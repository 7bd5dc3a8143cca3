/*
 * Reads JSON as it streams by. A value of the wrong type is an error that names the file and the
 * byte. A text that is returned is valid until the next call.
 */
#ifndef COMMON_CODEC_JSON_READER_H
#define COMMON_CODEC_JSON_READER_H

#include "common/codec/json_tokenizer.h"

/* An entry in a table of keys. */
#define JSON_NAME(literal) \
	{ \
		literal, sizeof(literal) - 1 \
	}
#define JSON_DONE (-1)
/* So many digits cannot overflow. */
#define JSON_SAFE_DIGITS 18

/* Loops over the object's members whose keys are in an array; the variable is the key's index. */
#define JSON_EACH_MEMBER(key, j, keys) \
	for (int(key) = (json_enter((j), JSON_OBJECT), 0); \
	     ((key) = json_member((j), (keys), LENGTH(keys))) != JSON_DONE;)
/* Loops over an array. The body must read or skip one value. */
#define JSON_EACH_ITEM(j) for (json_enter((j), JSON_ARRAY); json_item(j);)

/* Checks that nothing follows the document, and closes the source. */
void json_close(struct json *j);
_Noreturn void json_fail(const struct json *j, const char *format, ...) PRINTF_LIKE(2, 3);
/* Fails, saying what should have come next. */
_Noreturn void json_expected(struct json *j, const char *what);

static inline enum json_type
json_peek(struct json *j)
{
	if (j->next == j->limit)
		tokenizer_refill(j);
	return (enum json_type)j->next->type;
}

/* Consumes the next token if it is of this type. */
static inline bool
json_take(struct json *j, enum json_type type)
{
	if (json_peek(j) != type)
		return false;
	j->next++;
	return true;
}

/* The text of the token that json_peek saw. */
static inline struct text
json_peeked(const struct json *j)
{
	return (struct text){ j->next->ptr, j->next->len };
}

/* The text of the token that was taken last. */
static inline struct text
json_taken(const struct json *j)
{
	return (struct text){ j->next[-1].ptr, j->next[-1].len };
}

static inline void
json_enter(struct json *j, enum json_type type)
{
	if (!json_take(j, type))
		json_expected(j, type == JSON_OBJECT ? "an object" : "an array");
}

/* Whether the array has another value. */
static inline bool
json_item(struct json *j)
{
	return !json_take(j, JSON_CLOSE);
}

void json_skip(struct json *j);
/* Whether the next value is of this type. If it is not, it is skipped. */
bool json_is_or_skip(struct json *j, enum json_type type);
/* Replaces the buffer's text with a number's or a string's. Any other value is skipped. */
void json_scalar_or_skip(struct json *j, struct buf *out);

/* Whether the object has another member. Its key is then the token taken. */
static inline bool
json_key(struct json *j)
{
	j->member = NULL;
	if (json_take(j, JSON_KEY))
		return true;
	if (!json_take(j, JSON_CLOSE))
		json_expected(j, "a key");
	return false;
}

/*
 * Skips to the next member that has one of the keys and is not null, and returns its index.
 * Inlined and unrolled, each comparison is with a constant.
 */
static inline __attribute__((always_inline)) int
json_member(struct json *j, const struct text *keys, size_t n)
{
	while (json_key(j)) {
		const struct text key = json_taken(j);
		int found = JSON_DONE;

#pragma GCC unroll 8
		for (size_t i = 0; i < n; i++) {
			if (key.len == keys[i].len &&
			    memcmp(key.ptr, keys[i].ptr, keys[i].len) == 0) {
				found = (int)i;
				break;
			}
		}
		if (found == JSON_DONE) {
			json_skip(j);
		} else if (!json_take(j, JSON_NULL)) {
			j->member = keys[found].ptr;
			return found;
		}
	}
	return JSON_DONE;
}

static inline struct text
json_string(struct json *j)
{
	if (!json_take(j, JSON_STRING))
		json_expected(j, "a string");
	return json_taken(j);
}

/* A number's or a string's text. Producers differ on which they write for ids and times. */
static inline struct text
json_scalar(struct json *j)
{
	if (!json_take(j, JSON_NUMBER) && !json_take(j, JSON_STRING))
		json_expected(j, "a number");
	return json_taken(j);
}

/* The usual case: a few digits, perhaps after a minus sign. */
static inline bool
json_parse_small(struct text t, int64_t *value)
{
	const size_t negative = t.len > 0 && t.ptr[0] == '-';
	int64_t n = 0;

	if (t.len == negative || t.len > JSON_SAFE_DIGITS)
		return false;
	for (size_t i = negative; i < t.len; i++) {
		if (!is_digit(t.ptr[i]))
			return false;
		n = n * 10 + (t.ptr[i] - '0');
	}
	*value = negative ? -n : n;
	return true;
}

/* Any other number, times ten to the power of shift, and rounded unless it must be whole. */
int64_t json_parse_exact(const struct json *j, struct text t, int shift, bool whole);

/* This and the next two take a number in a string too. */
static inline int64_t
json_integer(struct json *j)
{
	const struct text t = json_scalar(j);
	int64_t n = 0;

	return json_parse_small(t, &n) ? n : json_parse_exact(j, t, 0, true);
}

/* The number times ten to the power of shift, rounded. */
int64_t json_scaled(struct json *j, int shift);
/* Within a few units in the last place; exact for integers that a double can hold. */
double json_real(struct json *j);

#endif
