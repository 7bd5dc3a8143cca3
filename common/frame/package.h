/* Whose code a file is, going by how package managers lay out their files. */
#ifndef COMMON_FRAME_PACKAGE_H
#define COMMON_FRAME_PACKAGE_H

#include "common/base/text.h"

#define PACKAGE_APP "(app)"
#define PACKAGE_KERNEL "[kernel]"

/* Appends the package that holds the file, as -g package names it. */
void package_of(struct buf *out, struct text path);
/* Whether that package is the application itself. */
bool package_is_app(struct text path);
/* Whether Go's own library has a package of this name, at its top. */
bool package_is_go_library(struct text top);

#endif
