#include "common/convert/open_spans.h"

#include "common/base/arithmetic.h"

void
open_spans_push(struct open_spans *s, uint32_t label, uint32_t tag)
{
	const uint32_t node = stacks_child(
	    s->converter->stacks, s->open.len > 0 ? VEC_LAST(s->open).node : NONE, label);

	VEC_PUSH(s->open, (struct open_span){ node, tag });
}

bool
open_spans_advance(struct open_spans *s, struct count position)
{
	const struct count from = s->position;
	int64_t end = 0;

	if (count_compare(position, from) <= 0)
		return true;
	s->position = position;
	if (s->open.len == 0)
		return true;
	struct sample sample = { VEC_LAST(s->open).node,
		s->timed ? SAMPLE_SPAN : SAMPLE_UNTIMED | SAMPLE_EVENT, 0,
		count_minus(position, from) };

	if (s->timed &&
	    (!converter_time(s->converter, from.whole, &sample.time) ||
		!converter_time(s->converter, position.whole, &end)))
		return false;
	timeline_add(s->timeline, &sample);
	return true;
}
