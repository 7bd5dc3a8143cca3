/* The distinct call frames of one file, as it states them. */
#ifndef CPUPROF2FOLDED_CALLFRAME_H
#define CPUPROF2FOLDED_CALLFRAME_H

#include "common/base/intern.h"
#include "common/codec/json_reader.h"
#include "common/frame/frame.h"

/* The keys of a call frame. A table of keys that starts with them suits callframe_amend. */
#define CALLFRAME_KEYS \
	JSON_NAME("functionName"), JSON_NAME("url"), JSON_NAME("lineNumber"), \
	    JSON_NAME("columnNumber")

enum { CALLFRAME_NAME, CALLFRAME_URL, CALLFRAME_LINE, CALLFRAME_COLUMN, CALLFRAME_KEY_END };

/* Ready when zeroed. */
struct callframes {
	struct intern table, urls;
	uint32_t last_url; /* Most frames have the URL of the one before. */
	struct buf packed;
};

/* Numbers a frame. Its path is a URL, and its line and column count from wherever the file's do. */
uint32_t callframe_add(struct callframes *all, const struct frame *frame);
/* The texts are valid until the next addition. */
struct frame callframe_get(const struct callframes *all, uint32_t id);
/* Reads a "callFrame" object. */
uint32_t callframe_read(struct callframes *all, struct json *j);
/* Reads one member's value, and returns the frame that is like the given one but for that. */
uint32_t callframe_amend(struct callframes *all, struct json *j, int key, uint32_t id);
void callframes_free(struct callframes *all);

#endif
