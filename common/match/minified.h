/* A minifier deals out its short names afresh in each build, so a name alone pairs none of them. */
#ifndef COMMON_MATCH_MINIFIED_H
#define COMMON_MATCH_MINIFIED_H

#include "common/match/function.h"

/* Whether a minifier could have made the name. */
bool minified_could_be(struct text name);
/* Takes a group's functions, paired by name, and pairs the minified ones by position instead. */
void minified_solve(struct function *group, size_t n);

#endif
