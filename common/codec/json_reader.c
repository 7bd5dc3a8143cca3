#include "common/codec/json_reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/base/count.h"
#include "common/base/diag.h"

enum { CAUSE_MAX = 1024 };

void
json_close(struct json *j)
{
	if (json_peek(j) != JSON_END)
		json_expected(j, "the end");
	tokenizer_close(j);
}

void
json_fail(const struct json *j, const char *format, ...)
{
	char cause[CAUSE_MAX];
	va_list args;

	va_start(args, format);
	(void)vsnprintf(cause, sizeof(cause), format, args);
	va_end(args);
	die("%s: byte %" PRIu64 ": %s", j->name, tokenizer_offset(j), cause);
}

void
json_expected(struct json *j, const char *what)
{
	static const char *const found[] = { "null", "false", "true", "a number", "a string",
		"an object", "an array", "a key", "a closing bracket", "", "the end" };
	const enum json_type type = json_peek(j);

	j->next++;
	if (type == JSON_CUT_OFF)
		json_fail(j, "the JSON is cut off");
	if (j->member != NULL)
		json_fail(j, "\"%s\" has %s in place of %s", j->member, found[type], what);
	json_fail(j, "%s in place of %s", found[type], what);
}

void
json_skip(struct json *j)
{
	static const int8_t nesting[JSON_END + 1] = {
		[JSON_OBJECT] = 1, [JSON_ARRAY] = 1, [JSON_CLOSE] = -1
	};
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

void
json_scalar_or_skip(struct json *j, struct buf *out)
{
	if (json_take(j, JSON_NUMBER) || json_take(j, JSON_STRING))
		buf_set(out, json_taken(j));
	else
		json_skip(j);
}

int64_t
json_parse_exact(const struct json *j, struct text t, int shift, bool whole)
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
json_scaled(struct json *j, int shift)
{
	const struct text t = json_scalar(j);
	int64_t n = 0;

	if (t.len + (size_t)shift > JSON_SAFE_DIGITS || !json_parse_small(t, &n))
		return json_parse_exact(j, t, shift, false);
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

	if (json_parse_small(t, &n))
		return (double)n;
	const enum count_syntax syntax = count_parse(t, 0, &c);
	if (syntax == COUNT_NO_NUMBER || syntax == COUNT_MALFORMED)
		json_fail(j, "%s is not a number", QUOTE(t));
	const double size =
	    syntax == COUNT_TOO_LARGE ? HUGE_VAL : (double)c.whole + c.nanos / (double)COUNT_ONE;
	return t.ptr[0] == '-' ? -size : size;
}
