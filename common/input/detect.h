/* Tells a profile's format from its content, and so which converter reads it. */
#ifndef COMMON_INPUT_DETECT_H
#define COMMON_INPUT_DETECT_H

#include "common/io/byte_stream.h"

#define DETECT_JFR_MAGIC "FLR\0"
#define DETECT_JSLB_MAGIC "\xdc\xdfJSLB\x01\0"
#define DETECT_PERF_DATA_MAGIC "PERFILE2"
/* How pprof's old text formats start. */
#define DETECT_PPROF_TEXT \
	"heap profile: |goroutine profile: |threadcreate profile: |--- contention|--- mutex|--- threadz|--- heapz"

struct format {
	const char *converter;   /* NULL for a format that is only named, and refused. */
	const char *description; /* To follow "this is". */

	/* Any one of these tells it. Each list is parted by "|", and may be NULL. */
	const char *json_keys; /* At the top of a document, or in a wrapper. */
	const char *starts;
	bool (*is_like)(struct text start);

	bool takes_lines;         /* Its converter has the option --lines. */
	const char *lines_option; /* Makes the converter write hot lines. May be NULL. */
	const char *sibling;      /* Another converter, whose files may start alike. May be NULL. */
};

/*
 * Peeks at the stream, and if thorough at as much JSON as it takes. Returns NULL for folded text,
 * and for whatever is not known. Exits at a format that is known, but that no converter reads.
 */
const struct format *detect_format(struct byte_stream *s, bool thorough);
/* Whether the start of a file is a JSON object or array, and no stack. */
bool detect_json(struct text start);

#endif
