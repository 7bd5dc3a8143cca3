/* Tells script frames from native ones, and gives each frame a colour in the viewer. */
#ifndef FOLDED2GECKO_CATEGORY_H
#define FOLDED2GECKO_CATEGORY_H

#include "common/base/pattern.h"

/* In the order of CATEGORIES_JSON. */
enum category { CATEGORY_OTHER, CATEGORY_SCRIPT, CATEGORY_NATIVE, CATEGORY_GC, CATEGORY_IDLE };

#define CATEGORY_JSON(name, color) \
	"{\"name\":\"" name "\",\"color\":\"" color "\",\"subcategories\":[\"Other\"]}"
#define CATEGORIES_JSON \
	"[" CATEGORY_JSON("Other", "grey") "," CATEGORY_JSON( \
	    "Script", "yellow") "," CATEGORY_JSON("Native", "blue") "," CATEGORY_JSON("GC", \
	    "orange") "," CATEGORY_JSON("Idle", "transparent") "]"

/* If there are patterns, they alone say what is script. The frame is followed by a NUL. */
enum category category_of(struct text frame, struct patterns *script);

#endif
