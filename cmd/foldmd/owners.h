/* Whose code each frame is: which file's, which package's, and whether the application's. */
#ifndef FOLDMD_OWNERS_H
#define FOLDMD_OWNERS_H

#include "common/base/intern.h"

#define OWNER_NO_FILE "(no file)"

struct owner {
	uint32_t file, package;
	bool is_app;
	bool is_source;  /* It has a line number, and so is no module of machine code. */
	bool is_builtin; /* It has no file of its own, and is no marker. */
};

struct owners {
	struct owner *of_frame;
	struct intern files, packages;
	bool any_file, any_builtin;
};

struct owners owners_find(const struct intern *frames);
void owners_free(struct owners *o);

/*
 * Returns the frame whose file and package answer for this one, given that of its caller, or NONE.
 * A builtin or a regular expression counts with the source that called it.
 */
static inline uint32_t
owners_answerable(const struct owners *o, uint32_t frame, uint32_t for_caller)
{
	return o->of_frame[frame].is_builtin && for_caller != NONE &&
		o->of_frame[for_caller].is_source
	    ? for_caller
	    : frame;
}

#endif
