/* The frames of a table, a report or a graph, as they are shown to people. */
#ifndef COMMON_FRAME_SHOWN_NAMES_H
#define COMMON_FRAME_SHOWN_NAMES_H

#include "common/base/intern.h"

/*
 * Returns the frames under the same ids, with short names. Frames that would then look alike keep
 * their whole names; or, where one of those is longer than max_bytes, are numbered, as in "f #2".
 */
struct intern shown_names(const struct intern *frames, size_t max_bytes);
/* Whether a name is a C++ or Rust symbol that c++filt could make readable. */
bool shown_is_mangled(struct text name);
/* Says so, the first time that a frame is. */
void shown_warn_if_mangled(struct text frame);

#endif
