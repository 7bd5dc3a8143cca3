/* PCRE2's regular expressions, on UTF-8 that may hold invalid bytes. See foldtools(7). */
#ifndef COMMON_BASE_PATTERN_H
#define COMMON_BASE_PATTERN_H

#include "common/base/text.h"

/* The match itself, and the groups that have a one-digit number. */
#define REGEX_GROUPS 10

enum regex_outcome { REGEX_NO_MATCH, REGEX_MATCH, REGEX_TOO_COSTLY };

/* A bare expression, whose faults are the caller's to report. */
struct regex;

/* An expression that the user gave. Its faults are errors, and a likely mistake gets a warning. */
struct pattern {
	const char *option; /* For messages. Borrowed. */
	char *source;       /* The argument. */
	char *pasted;       /* The pattern, if it might have been meant as literal text; or NULL. */
	const char *advice; /* A warning for the end, or NULL. Borrowed. */
	struct regex *regex;
	size_t groups;
	bool matched;
	bool seen_literally; /* Whether a subject held the pasted text. */
};

/* Matches what any of its patterns does. Empty when zeroed. */
struct patterns {
	struct pattern *at;
	size_t len, cap;
};

/* On failure it returns NULL, and appends the cause. */
struct regex *regex_compile(struct text source, bool ignore_case, struct buf *fault);
enum regex_outcome regex_search(struct regex *r, struct text subject);
void regex_free(struct regex *r);

/* Messages quote the argument that the pattern is, or is part of. */
struct pattern pattern_compile(
    const char *option, struct text argument, struct text source, bool ignore_case);
/*
 * Finds the first match. If groups is not NULL, it gets REGEX_GROUPS slices of the subject; a group
 * that took no part is empty.
 */
bool pattern_find(struct pattern *p, struct text subject, struct text *groups);
/* Finds the match after the one just found. As in sed, an empty one that touches it is none. */
bool pattern_find_next(struct pattern *p, struct text subject, struct text *groups);
/* Warns if the pattern has never matched, or seems not to mean what the user thinks. */
void pattern_warn_unmatched(const struct pattern *p);
void pattern_free(struct pattern *p);

void patterns_add(struct patterns *set, const char *option, const char *source);
bool patterns_match(struct patterns *set, const char *subject);
void patterns_warn_unmatched(const struct patterns *set);
void patterns_free(struct patterns *set);

#endif
