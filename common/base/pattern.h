/* POSIX extended regular expressions, as options take them. */
#ifndef COMMON_BASE_PATTERN_H
#define COMMON_BASE_PATTERN_H

#include <regex.h>

#include "common/base/text.h"

struct pattern {
	const char *option; /* For messages. Borrowed. */
	char *source;       /* The argument. */
	regex_t *regex;
	bool matched;
};

/* Matches what any of its patterns does. Empty when zeroed. */
struct patterns {
	struct pattern *at;
	size_t len, cap;
};

/* The flags are regcomp's. Messages quote the argument that the pattern is, or is part of. */
struct pattern pattern_compile(
    const char *option, struct text argument, struct text source, int flags);
/* Like regexec, but returns whether it matched. */
bool pattern_search(
    struct pattern *p, const char *subject, size_t ngroups, regmatch_t *groups, int flags);
/* Warns if the pattern has never matched. */
void pattern_warn_unmatched(const struct pattern *p);
void pattern_free(struct pattern *p);

void patterns_add(struct patterns *set, const char *option, const char *source);
bool patterns_match(struct patterns *set, const char *subject);
void patterns_warn_unmatched(const struct patterns *set);
void patterns_free(struct patterns *set);

#endif
