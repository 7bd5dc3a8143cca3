#include "common/codec/json_writer.h"

#include <stdio.h>

#include "common/base/utf8.h"
#include "common/io/output.h"

static void
start_value(struct json_writer *w, const char *key)
{
	if (w->after_value)
		output_write(TEXT(","));
	w->after_value = true;
	if (key == NULL)
		return;
	output_write(TEXT("\""));
	output_string(key);
	output_write(TEXT("\":"));
}

void
json_begin(struct json_writer *w, const char *key, char bracket)
{
	start_value(w, key);
	output_write((struct text){ &bracket, 1 });
	w->after_value = false;
	w->depth++;
}

void
json_end(struct json_writer *w, char bracket)
{
	output_write((struct text){ &bracket, 1 });
	w->after_value = true;
	if (--w->depth == 0)
		output_write(TEXT("\n"));
}

static bool
is_plain(char c)
{
	return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static void
put_character(uint32_t c)
{
	char bytes[sizeof("\\uffff")] = "\\";
	size_t n = c == '"' || c == '\\';

	if (utf8_is_unsafe(c))
		n = (size_t)snprintf(bytes, sizeof(bytes), "\\u%04x", (unsigned)(c & 0xffff));
	else
		n += utf8_encode(bytes + n, c);
	output_write((struct text){ bytes, n });
}

void
json_put_text(struct json_writer *w, const char *key, struct text t)
{
	start_value(w, key);
	output_write(TEXT("\""));
	while (t.len > 0) {
		const size_t plain = text_span(t, is_plain);

		output_write(text_slice(t, 0, plain));
		t = text_from(t, plain);
		if (t.len > 0)
			put_character(utf8_take(&t));
	}
	output_write(TEXT("\""));
}

void
json_put_count(struct json_writer *w, const char *key, struct count c)
{
	char digits[COUNT_TEXT_MAX];

	start_value(w, key);
	output_write((struct text){ digits, count_format(digits, c) });
}

void
json_put_unsigned(struct json_writer *w, const char *key, uint64_t n)
{
	json_put_count(w, key, count_of(n));
}

void
json_put_raw(struct json_writer *w, const char *key, const char *json)
{
	start_value(w, key);
	output_string(json);
}
