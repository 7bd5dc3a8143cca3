/* Decides which is which among the functions of one group of files. */
#ifndef COMMON_MATCH_NAMESAKES_H
#define COMMON_MATCH_NAMESAKES_H

#include "common/match/function.h"

/* Sorts the functions, and sets their outcomes. */
void namesakes_solve(struct function *all, size_t n);

#endif
