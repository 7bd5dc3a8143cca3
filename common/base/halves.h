/* Splits a pattern that is too large for PCRE2 into two that together match what it does. */
#ifndef COMMON_BASE_HALVES_H
#define COMMON_BASE_HALVES_H

#include "common/base/dialect.h"

/*
 * Gives each half a part of the longest list of alternatives. The caller frees their texts.
 * Returns false if no list is long, or if it is in a group that repeats or looks around.
 */
bool halves_make(const struct translation *whole, struct translation *halves);

#endif
