/* Searches with PCRE2 for the leftmost, longest match in any bytes, with a bound on the work. */
#ifndef COMMON_BASE_REGEX_H
#define COMMON_BASE_REGEX_H

#include "common/base/dialect.h"

/* The match itself, and the groups that have a one-digit number. */
#define REGEX_GROUPS 10

enum regex_outcome { REGEX_NO_MATCH, REGEX_MATCH, REGEX_TOO_COSTLY };

struct regex;

/* On failure it returns NULL, and appends the cause. */
struct regex *regex_compile(const struct translation *t, struct buf *fault);
size_t regex_group_count(const struct regex *r);
/*
 * Searches from an offset on. One that is not 0 must follow a search of the same subject, and
 * shares its allowance of work. If groups is not NULL, it gets REGEX_GROUPS slices of the subject;
 * a group that took no part is empty.
 */
enum regex_outcome regex_search(
    struct regex *r, struct text subject, size_t from, struct text *groups);
void regex_free(struct regex *r);

#endif
