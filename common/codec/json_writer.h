/*
 * Writes one JSON document to the output, and places its commas. Each function takes the value's
 * key, which is a plain literal, or NULL in an array and at the top.
 */
#ifndef COMMON_CODEC_JSON_WRITER_H
#define COMMON_CODEC_JSON_WRITER_H

#include "common/base/count.h"

/* Ready when zeroed. */
struct json_writer {
	size_t depth;
	bool after_value;
};

/* The brackets are '{' and '}', or '[' and ']'. The last to close ends the line. */
void json_begin(struct json_writer *w, const char *key, char bracket);
void json_end(struct json_writer *w, char bracket);
/* Whatever the text holds, the string is valid UTF-8 that is safe to show. */
void json_put_text(struct json_writer *w, const char *key, struct text t);
void json_put_count(struct json_writer *w, const char *key, struct count c);
void json_put_unsigned(struct json_writer *w, const char *key, uint64_t n);
/* Writes text that is JSON already: a value or, with no key, several members. */
void json_put_raw(struct json_writer *w, const char *key, const char *json);

#endif
