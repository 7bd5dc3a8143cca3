/* The shortest spellings of paths and functions that still tell them apart. */
#ifndef FOLDMD_NAMES_H
#define FOLDMD_NAMES_H

#include "cmd/foldmd/sums.h"
#include "common/frame/frame.h"

/* It borrows from the profile. */
struct names {
	const struct sums *sums;
	struct text directory; /* That the application's paths share; perhaps empty. */
	struct text prefix;    /* A long one that many of its names share; perhaps empty. */
	bool whole;            /* No name or package's path is shortened. */
	struct intern shown;   /* The keys with short names, or none if they are shown whole. */
	uint8_t *path_parts;   /* By key: how many components of its path tell it from others. */
};

/* With a limit of SIZE_MAX on their length, no name is shortened. */
struct names names_find(const struct sums *p, size_t max_bytes);
/* Drops the shared directory from a path that lies under it. */
struct text names_relative(const struct names *n, struct text path);
/* Appends the path of a source file likewise, and without a long way to its package. */
void names_add_path(struct buf *out, const struct names *n, struct text path);
/* Whether a function's key has a location to show. */
bool names_is_located(const struct names *n, const struct frame *key);
/* Appends the name of a key or a frame, unescaped. If it is not located, any path is part of it. */
void names_add_name(struct buf *out, const struct names *n, struct text key, bool located);
/* Appends a key's name, unescaped, with a short location if asked or if it needs one. */
void names_add_short(struct buf *out, const struct names *n, uint32_t key, bool always_locate);
void names_free(struct names *n);

#endif
