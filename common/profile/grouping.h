/* Numbers the keys that frames are summed by: a level of -g, or the user's own buckets. */
#ifndef COMMON_PROFILE_GROUPING_H
#define COMMON_PROFILE_GROUPING_H

#include "common/base/intern.h"
#include "common/base/pattern.h"
#include "common/frame/level.h"
#include "common/profile/profile.h"
#include "common/profile/splitter.h"

struct bucket {
	char *label;
	struct pattern pattern;
	bool used;
};

/* Set the level, and zero the rest. */
struct grouping {
	enum level level;
	VEC(struct bucket) buckets;
	struct intern keys;      /* Each can stand as the stack of a line. */
	VEC(bool) merges;        /* By key: whether equal neighbours in a stack are one frame. */
	struct ids key_of_frame; /* Kept by grouping_add_frames. */
	struct buf key;
};

/* The rule is LABEL=RE. An error blames the origin. */
void grouping_add_bucket(struct grouping *k, const char *origin, struct text rule);
uint32_t grouping_key(struct grouping *k, struct text frame);
/* Warns of each bucket that took no frame, and returns whether any matched none. */
bool grouping_warn_unmatched(const struct grouping *k);
void grouping_free(struct grouping *k);

/* Finds the keys of the frames that the table has gained since the last call. */
static inline void
grouping_add_frames(struct grouping *k, const struct intern *frames)
{
	for (uint32_t frame = (uint32_t)k->key_of_frame.len; frame < intern_count(frames); frame++)
		VEC_PUSH(k->key_of_frame, grouping_key(k, intern_text(frames, frame)));
}

/* At the level of owners: returns the caller, which may be NONE, if a frame counts as that. */
uint32_t grouping_frame_under(const struct grouping *k, uint32_t frame, uint32_t caller);
/*
 * Finds the keys of the stack that was split last. At the level of owners it also puts the caller's
 * frame in the place of each builtin, so that key_of_frame is right for the whole stack.
 */
void grouping_add_stack(struct grouping *k, struct splitter *s);
/* Does the same for all the stacks of a profile. */
void grouping_add_profile(struct grouping *k, struct profile *p);
/* After that, labels the profile's tree by key. */
void grouping_relabel(const struct grouping *k, struct profile *p);

#endif
