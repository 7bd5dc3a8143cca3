/* Numbers the keys that frames are summed by: a level of -g, or the user's own buckets. */
#ifndef COMMON_REPORT_GROUPING_H
#define COMMON_REPORT_GROUPING_H

#include "common/base/intern.h"
#include "common/base/pattern.h"
#include "common/cli/options.h"

/* A tool that takes grouping_options has its own long options from GROUPING_KEY_END. */
enum { GROUPING_KEY_BUCKETS = KEY_LONG, GROUPING_KEY_END };

extern const struct tool_option grouping_options[];

struct bucket {
	char *label;
	struct pattern pattern;
};

/* Set the level, and zero the rest. */
struct grouping {
	enum level level;
	VEC(struct bucket) buckets;
	struct intern keys; /* Each can stand as the stack of a line. */
	VEC(bool) merges;   /* By key: whether equal neighbours in a stack are one frame. */
	struct buf path, key;
};

/* Applies one of grouping_options. */
void grouping_option(struct grouping *k, const struct options *o, int key);
uint32_t grouping_key(struct grouping *k, struct text frame);
void grouping_free(struct grouping *k);

#endif
