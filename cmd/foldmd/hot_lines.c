#include "cmd/foldmd/hot_lines.h"

#include "common/base/arithmetic.h"

static struct text
take_field(struct text *t)
{
	const struct text field = text_slice(*t, 0, MIN(text_find(*t, TEXT(" ")), t->len));

	*t = text_trim(text_from(*t, field.len));
	return field;
}

void
hot_lines_parse(void *hot_lines, struct text comment)
{
	struct hot_lines *lines = hot_lines;
	uint64_t line = 0;
	struct count weight;

	if (!text_to_unsigned(take_field(&comment), 10, &line) || line > UINT32_MAX ||
	    count_parse(take_field(&comment), 0, &weight) != COUNT_OK || comment.len == 0)
		return;
	const uint32_t frame = intern_add(&lines->frames, comment),
		       place = pairs_add(&lines->places, frame, (uint32_t)line);

	if (place == lines->len)
		VEC_PUSH(*lines, (struct hot_line){ frame, (uint32_t)line, weight });
	else
		(void)count_add(&lines->at[place].weight, weight);
}

void
hot_lines_free(struct hot_lines *lines)
{
	free(lines->at);
	intern_free(&lines->frames);
	pairs_free(&lines->places);
}
