/*
 * The whole profile, as data for the script: viewer/profile.js reads it. Each table is a metadata
 * element, with a line for each row, and tabs between the fields. Ids count rows, in base 36.
 *
 *	settings  unit, whether inverted, the runs of each column with spaces between; and for a
 *	          comparison the threshold as a weight, and whether the counts are exact
 *	facts, verdict, changes, legend
 *	          colour, text, target, whether extra: see heading.h
 *	looks     colour, owner; the first is the root's
 *	paths     path
 *	names     name, label if it differs, its stem in characters, look, path, position, and
 *	          if it was renamed, what it was
 *	stacks    how many frames the row above shares, then each other frame's name, with spaces
 *	          between; and a self weight for each column. A frame whose look is not its name's
 *	          is "name:look".
 *	moves     node, self and total weight of what it was in the base: see moves.h
 *
 * Weights are sums over the runs, so that the script's means are rounded only once, as ours are.
 */
#ifndef CMD_FOLDED2SVG_PAYLOAD_H
#define CMD_FOLDED2SVG_PAYLOAD_H

#include "cmd/folded2svg/heading.h"

void payload_write(const struct flame *f, const struct heading *h, bool inverted);

#endif
