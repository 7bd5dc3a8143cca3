/* Tells script frames from native ones, and gives each frame a colour in the viewer. */
#ifndef FOLDED2GECKO_CATEGORY_H
#define FOLDED2GECKO_CATEGORY_H

#include "common/base/pattern.h"
#include "common/codec/json_writer.h"

enum category { CATEGORY_OTHER, CATEGORY_SCRIPT, CATEGORY_NATIVE, CATEGORY_GC, CATEGORY_IDLE };

/* Writes the member "categories". */
void category_put_all(struct json_writer *w);
/* If there are patterns, they alone say what is script. The frame is followed by a NUL. */
enum category category_of(struct text frame, struct patterns *script);

#endif
