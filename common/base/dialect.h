/* Rewrites a pattern for PCRE2, where the two differ: see Patterns in foldtools(7). */
#ifndef COMMON_BASE_DIALECT_H
#define COMMON_BASE_DIALECT_H

#include "common/base/utf8.h"

/* A byte that is not valid UTF-8 stands as this plus the byte, at the very end of Unicode. */
#define DIALECT_STRAY 0x10ff00U
/* A translation starts with this, so that one pass tries every start. It can be left off. */
#define DIALECT_SKIP ".*?"
/* The callout that ends a translation. Others follow repeats and groups, to count the work. */
#define DIALECT_END 1

struct translation {
	struct buf text;    /* The caller frees it. */
	bool lazy;          /* Whether any repeat is. */
	const char *fault;  /* A constant, or NULL. */
	const char *advice; /* Likewise, for what is valid but means something else in Perl. */
};

struct translation dialect_translate(struct text source, bool ignore_case);
/* Takes a character, or a stray byte, off the front of a text that is not empty. */
uint32_t dialect_take_character(struct text *t);
/* The length of the bracket expression that the text starts with, or 0 if it is not closed. */
size_t dialect_bracket_length(struct text t);

#endif
