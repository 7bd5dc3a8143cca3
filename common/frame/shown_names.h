/* The frames of a table, a report or a graph, as they are shown to people. */
#ifndef COMMON_FRAME_SHOWN_NAMES_H
#define COMMON_FRAME_SHOWN_NAMES_H

#include "common/base/intern.h"

/*
 * Returns the frames under the same ids, with short names. Frames that would then look alike keep
 * their whole names; or, where one of those is longer than max_bytes, are numbered, as in "f #2".
 */
struct intern shown_names(const struct intern *frames, size_t max_bytes);
/*
 * Returns each frame's number: the place of its name, in order, among the names that have its short
 * name. Locations play no part, so that lines do not change it. The caller frees the array.
 */
uint32_t *shown_numbers(const struct intern *frames);
/* Whether a name is a C++ or Rust symbol that c++filt could make readable. */
bool shown_is_mangled(struct text name);
/* Says so, the first time that a frame is. */
void shown_warn_if_mangled(struct text frame);

#endif
