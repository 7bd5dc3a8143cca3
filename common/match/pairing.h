/* Matches the functions of two builds by file and name, and spells each pair one way. */
#ifndef COMMON_MATCH_PAIRING_H
#define COMMON_MATCH_PAIRING_H

#include "common/profile/profile.h"

/*
 * Replaces the frames of a profile with those spellings, which are at the level of functions.
 * Returns, by spelling, whether its name says nothing of which function it is. The caller frees it.
 */
bool *pairing_apply(struct profile *p);

#endif
