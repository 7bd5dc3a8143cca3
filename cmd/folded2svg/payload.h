/*
 * The whole profile, as data for the script: viewer/profile.js reads it. Each table is a metadata
 * element, with a line for each row, and tabs between the fields. Ids count rows, in base 36.
 *
 *	settings  unit, columns, whether inverted
 *	facts, changes, legend
 *	          colour, text, target: see heading.h
 *	looks     colour, owner; the first is the root's
 *	paths     path
 *	names     name, label if it differs, its stem in characters, look, path, position
 *	stacks    how many frames the row above shares, then each other frame's name, with spaces
 *	          between; and a self weight for each column. A frame whose look is not its name's
 *	          is "name:look".
 */
#ifndef CMD_FOLDED2SVG_PAYLOAD_H
#define CMD_FOLDED2SVG_PAYLOAD_H

#include "cmd/folded2svg/heading.h"

void payload_write(const struct flame *f, const struct heading *h, bool inverted);

#endif
