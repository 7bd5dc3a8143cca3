#include "common/codec/json_strings.h"

void
strings_add(struct strings *s, const struct json *j, struct text t)
{
	if (t.len > UINT32_MAX - s->bytes.len)
		json_fail(j, "a table of strings is larger than 4 GiB");
	buf_add(&s->bytes, t);
	VEC_PUSH(s->ends, (uint32_t)s->bytes.len);
}

void
strings_read(struct strings *s, struct json *j)
{
	strings_free(s);
	JSON_EACH_ITEM (j)
		strings_add(s, j, json_take(j, JSON_NULL) ? TEXT("") : json_string(j));
}

void
strings_free(struct strings *s)
{
	VEC_FREE(s->bytes);
	VEC_FREE(s->ends);
}
