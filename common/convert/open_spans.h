/* The spans that are open on one thread. As time advances, the innermost gets the weight. */
#ifndef COMMON_CONVERT_OPEN_SPANS_H
#define COMMON_CONVERT_OPEN_SPANS_H

#include "common/convert/converter.h"

struct open_span {
	uint32_t node;
	uint32_t tag; /* The converter's own. */
};

/* Set the first three members, and zero the rest. To close a span, lower the length of open. */
struct open_spans {
	struct converter *converter;
	struct timeline *timeline;
	bool timed; /* Positions are whole nanoseconds. Otherwise they are in the thread's unit. */

	VEC(struct open_span) open; /* The caller frees it. */
	struct count position;
};

void open_spans_push(struct open_spans *s, uint32_t label, uint32_t tag);
/* An earlier position changes nothing. Returns false for a time that is out of range. */
bool open_spans_advance(struct open_spans *s, struct count position);

#endif
