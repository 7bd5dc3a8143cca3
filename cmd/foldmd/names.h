/* The shortest spellings of paths and functions that still tell them apart. */
#ifndef FOLDMD_NAMES_H
#define FOLDMD_NAMES_H

#include "cmd/foldmd/profile.h"

/* It borrows from the profile. */
struct names {
	const struct profile *profile;
	struct text directory;           /* That the application's paths share; perhaps empty. */
	struct text *tail_of_file;       /* The last components, as many as no other file has. */
	bool *needs_file, *needs_column; /* By key. */
};

struct names names_find(const struct profile *p);
/* Drops the shared directory from a path that lies under it. */
struct text names_relative(const struct names *n, struct text path);
/* Appends a key's name, unescaped, with a short location if asked or if it needs one. */
void names_add_short(struct buf *out, const struct names *n, uint32_t key, bool always_locate);
void names_free(struct names *n);

#endif
