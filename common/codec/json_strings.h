/* A JSON array of strings, kept end to end. */
#ifndef COMMON_CODEC_JSON_STRINGS_H
#define COMMON_CODEC_JSON_STRINGS_H

#include "common/base/array.h"
#include "common/codec/json_reader.h"

/* Empty when zeroed. */
struct strings {
	struct buf bytes;
	struct ids ends;
};

void strings_add(struct strings *s, const struct json *j, struct text t);
/* A null counts as an empty string. */
void strings_read(struct strings *s, struct json *j);
void strings_free(struct strings *s);

static inline size_t
strings_count(const struct strings *s)
{
	return s->ends.len;
}

static inline struct text
strings_at(const struct strings *s, size_t i)
{
	return text_slice(buf_text(&s->bytes), i > 0 ? s->ends.at[i - 1] : 0, s->ends.at[i]);
}

#endif
