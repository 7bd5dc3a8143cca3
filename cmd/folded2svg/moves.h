/*
 * Compares a frame whose call path is new with the frames that it was in the base. Without this, a
 * new entry point or wrapper would make all that it calls look new.
 */
#ifndef CMD_FOLDED2SVG_MOVES_H
#define CMD_FOLDED2SVG_MOVES_H

#include "cmd/folded2svg/flame.h"

void moves_find(struct flame *f);

#endif
