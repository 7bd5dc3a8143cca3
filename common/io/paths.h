/* What a path names, and what a directory holds. */
#ifndef COMMON_IO_PATHS_H
#define COMMON_IO_PATHS_H

#include "common/base/text.h"

struct paths {
	char **at;
	size_t len, cap;
};

/* These follow symbolic links. */
bool paths_is_regular(const char *path);
bool paths_is_directory(const char *path);
/* Appends DIRECTORY/NAME for each entry, sorted by bytes. Hidden names start with a dot. */
void paths_list(const char *directory, bool hidden_too, struct paths *found);
void paths_free(struct paths *paths);

#endif
