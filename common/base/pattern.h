/* Regular expressions as options take them, and what the user is told about them. */
#ifndef COMMON_BASE_PATTERN_H
#define COMMON_BASE_PATTERN_H

#include "common/base/regex.h"

struct pattern {
	const char *option; /* For messages. Borrowed. */
	char *source;       /* The argument. */
	char *pasted;       /* The pattern, if it might have been meant as literal text; or NULL. */
	const char *advice; /* A warning for the end, or NULL. Borrowed. */
	VEC(struct regex *) pieces; /* One, unless the pattern is too large for that. */
	size_t groups;
	bool lazy;
	bool matched;
	bool seen_literally; /* Whether a subject held the pasted text. */
};

/* Matches what any of its patterns does. Empty when zeroed. */
struct patterns {
	struct pattern *at;
	size_t len, cap;
};

/* Messages quote the argument that the pattern is, or is part of. */
struct pattern pattern_compile(
    const char *option, struct text argument, struct text source, bool ignore_case);
/* Like regex_search, but returns whether it matched. A search that is too costly is an error. */
bool pattern_find(struct pattern *p, struct text subject, size_t from, struct text *groups);
/* Warns if the pattern has never matched, or seems not to mean what the user thinks. */
void pattern_warn_unmatched(const struct pattern *p);
void pattern_free(struct pattern *p);

void patterns_add(struct patterns *set, const char *option, const char *source);
bool patterns_match(struct patterns *set, const char *subject);
void patterns_warn_unmatched(const struct patterns *set);
void patterns_free(struct patterns *set);

#endif
