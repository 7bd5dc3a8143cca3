/* Numbers the keys that frames are summed by: a level of -g, or the user's own buckets. */
#ifndef COMMON_REPORT_GROUPING_H
#define COMMON_REPORT_GROUPING_H

#include "common/base/intern.h"
#include "common/base/pattern.h"
#include "common/cli/options.h"

/* A tool that takes keyer_options has its own long options from KEYER_KEY_END. */
enum { KEYER_KEY_BUCKETS = KEY_LONG, KEYER_KEY_END };

extern const struct tool_option keyer_options[];

struct bucket {
	char *label;
	struct pattern pattern;
};

/* Set the level, and zero the rest. */
struct keyer {
	enum level level;
	VEC(struct bucket) buckets;
	struct intern keys; /* Each can stand as the stack of a line. */
	VEC(bool) merges;   /* By key: whether equal neighbours in a stack are one frame. */
	struct buf path, key;
};

/* Applies one of keyer_options. */
void keyer_option(struct keyer *k, const struct options *o, int key);
uint32_t keyer_key(struct keyer *k, struct text frame);
void keyer_free(struct keyer *k);

#endif
