#include "common/json/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/count.h"
#include "common/diag.h"

enum { SAFE_DIGITS = 18, CAUSE_MAX = 1024 };

void
json_open(struct json *j, struct source *source)
{
	tokens_open(j, source);
}

void
json_close(struct json *j)
{
	if (json_peek(j) != JSON_END)
		json_expected(j, "the end");
	tokens_close(j);
}

void
json_fail(const struct json *j, const char *format, ...)
{
	char cause[CAUSE_MAX];
	va_list args;

	va_start(args, format);
	(void)vsnprintf(cause, sizeof(cause), format, args);
	va_end(args);
	die("%s: byte %" PRIu64 ": %s", j->name, tokens_offset(j), cause);
}

void
json_expected(struct json *j, const char *what)
{
	static const char *const found[] = { "null", "false", "true", "a number", "a string", "an object", "an array", "a key", "a closing bracket", "", "the end" };
	const enum json_type type = json_peek(j);

	j->next++;
	if (type == JSON_CUT_OFF)
		json_fail(j, "the JSON is cut off");
	if (j->member != NULL)
		json_fail(j, "\"%s\" has %s in place of %s", j->member, found[type], what);
	json_fail(j, "%s in place of %s", found[type], what);
}

static inline bool
next_key(struct json *j)
{
	j->member = NULL;
	if (json_take(j, JSON_KEY))
		return true;
	if (!json_take(j, JSON_CLOSE))
		json_expected(j, "a key");
	return false;
}

bool
json_key(struct json *j, struct text *key)
{
	if (!next_key(j))
		return false;
	*key = json_taken(j);
	return true;
}

/* Like text_equal. Keys are short and many, so calling memcmp for each shows in a profile. */
static inline bool
is_key(struct text a, struct text b)
{
	const size_t n = a.len;

	if (n != b.len)
		return false;
	if (n >= 8 && n <= 16)
		return memcmp(a.ptr, b.ptr, 8) == 0 && memcmp(a.ptr + n - 8, b.ptr + n - 8, 8) == 0;
	if (n >= 4 && n < 8)
		return memcmp(a.ptr, b.ptr, 4) == 0 && memcmp(a.ptr + n - 4, b.ptr + n - 4, 4) == 0;
	if (n >= 2 && n < 4)
		return memcmp(a.ptr, b.ptr, 2) == 0 && a.ptr[n - 1] == b.ptr[n - 1];
	return text_equal(a, b);
}

int
json_member(struct json *j, const struct text *keys, size_t n)
{
	while (next_key(j)) {
		const struct text key = json_taken(j);
		size_t i = 0;

		while (i < n && !is_key(keys[i], key))
			i++;
		if (i == n) {
			json_skip(j);
		} else if (!json_take(j, JSON_NULL)) {
			j->member = keys[i].ptr;
			return (int)i;
		}
	}
	return JSON_DONE;
}

int
json_first_member(struct json *j, const struct text *keys, size_t n)
{
	json_enter(j, JSON_OBJECT);
	return json_member(j, keys, n);
}

void
json_skip(struct json *j)
{
	static const int8_t nesting[JSON_END + 1] = { [JSON_OBJECT] = 1, [JSON_ARRAY] = 1, [JSON_CLOSE] = -1 };
	int32_t depth = 0;

	j->skipping = true;
	do {
		const enum json_type type = json_peek(j);

		depth += nesting[type];
		if (type >= JSON_CUT_OFF || depth < 0)
			json_expected(j, "a value");
		j->next++;
	} while (depth > 0);
	j->skipping = false;
}

bool
json_is_or_skip(struct json *j, enum json_type type)
{
	if (json_peek(j) == type)
		return true;
	json_skip(j);
	return false;
}

struct text
json_string(struct json *j)
{
	if (!json_take(j, JSON_STRING))
		json_expected(j, "a string");
	return json_taken(j);
}

struct text
json_scalar(struct json *j)
{
	if (!json_take(j, JSON_NUMBER) && !json_take(j, JSON_STRING))
		json_expected(j, "a number");
	return json_taken(j);
}

/* The usual case: a few digits, perhaps after a minus sign. */
static inline bool
parse_small(struct text t, int64_t *value)
{
	const size_t negative = t.len > 0 && t.ptr[0] == '-';
	int64_t n = 0;

	if (t.len == negative || t.len > SAFE_DIGITS)
		return false;
	for (size_t i = negative; i < t.len; i++) {
		if (!is_digit(t.ptr[i]))
			return false;
		n = n * 10 + (t.ptr[i] - '0');
	}
	*value = negative ? -n : n;
	return true;
}

static int64_t
parse_exact(const struct json *j, struct text t, int shift, bool whole)
{
	struct count c;
	const enum count_syntax syntax = count_parse(t, shift, &c);

	if (syntax == COUNT_TOO_LARGE)
		json_fail(j, "the number %s is out of range", QUOTE(t));
	if ((syntax != COUNT_OK && syntax != COUNT_NEGATIVE) || (whole && c.nanos != 0))
		json_fail(j, "%s is not a %snumber", QUOTE(t), whole ? "whole " : "");
	const int64_t n = (int64_t)c.whole + (c.nanos >= COUNT_ONE / 2);
	return syntax == COUNT_NEGATIVE ? -n : n;
}

int64_t
json_integer(struct json *j)
{
	const struct text t = json_scalar(j);
	int64_t n = 0;

	return parse_small(t, &n) ? n : parse_exact(j, t, 0, true);
}

int64_t
json_scaled(struct json *j, int shift)
{
	const struct text t = json_scalar(j);
	int64_t n = 0;

	if (t.len + (size_t)shift > SAFE_DIGITS || !parse_small(t, &n))
		return parse_exact(j, t, shift, false);
	while (shift-- > 0)
		n *= 10;
	return n;
}

double
json_real(struct json *j)
{
	const struct text t = json_scalar(j);
	struct count c;
	int64_t n = 0;

	if (parse_small(t, &n))
		return (double)n;
	const enum count_syntax syntax = count_parse(t, 0, &c);
	if (syntax == COUNT_NO_NUMBER || syntax == COUNT_MALFORMED)
		json_fail(j, "%s is not a number", QUOTE(t));
	const double size = syntax == COUNT_TOO_LARGE ? HUGE_VAL : (double)c.whole + c.nanos / (double)COUNT_ONE;
	return t.ptr[0] == '-' ? -size : size;
}
