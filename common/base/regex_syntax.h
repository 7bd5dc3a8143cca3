/* Compiles POSIX extended regular expressions, with the additions that foldtools(7) lists. */
#ifndef COMMON_BASE_REGEX_SYNTAX_H
#define COMMON_BASE_REGEX_SYNTAX_H

#include "common/base/automaton.h"

/* Constant strings, or NULL. */
struct regex_verdict {
	const char *fault;
	const char *advice; /* For what is valid, but means something else in JavaScript. */
};

/* The automaton must be empty, but for ignore_case. */
struct regex_verdict regex_compile(struct automaton *a, struct text source);
/* The length of the bracket expression that the text starts with, or 0 if it is not closed. */
size_t regex_bracket_length(struct text t);

#endif
