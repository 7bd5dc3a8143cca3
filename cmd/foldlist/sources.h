/* Finds and reads the source files that a profile names. */
#ifndef FOLDLIST_SOURCES_H
#define FOLDLIST_SOURCES_H

#include "common/base/intern.h"

/* Set the directories, and zero the rest. */
struct sources {
	VEC(const char *) directories;

	struct intern missing; /* The paths that were not found. */
	struct buf path, bytes;
	VEC(struct text) lines; /* Of the file that was read last. */
};

/* Returns the file for a recorded path, or else that path. It is valid until the next call. */
struct text sources_find(struct sources *s, struct text recorded);
/* Does the same, and sets the lines: none, if the file was not found. */
struct text sources_read(struct sources *s, struct text recorded);
/* Warns once of all that were not found, and frees the rest. */
void sources_finish(struct sources *s);

#endif
