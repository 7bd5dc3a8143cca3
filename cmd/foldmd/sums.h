/* The sums over a profile that the sections of a report share. */
#ifndef FOLDMD_SUMS_H
#define FOLDMD_SUMS_H

#include "common/profile/grouping.h"
#include "common/profile/weights.h"

/* "Functions" are the keys of -g and the buckets, whatever those are. */
enum view { VIEW_FUNCTIONS, VIEW_FILES, VIEW_OWNERS, VIEWS };

/* Whose code a key is. */
struct ownership {
	uint32_t owner; /* NONE if it has several. */
	bool is_app;    /* It is the program's own, which the reader can change. */
};

/* Set the first two members, and zero the rest. Weights are the means of each side. */
struct sums {
	struct profile *profile;
	struct grouping grouping;

	struct count total[COLUMNS];
	struct grouping files, owners;
	uint32_t builtin_owner;      /* That of frames with no file, or NONE. */
	struct ownership *functions; /* By key. */
	struct tally tallies[VIEWS]; /* In a comparison, that of functions is borrowed. */
	struct pairs calls;          /* Caller and callee, never the same key. */
	struct tally call_tally;     /* Only totals. */
	/* By frame, in the first column: the weight of the stacks that end, and start, with it. */
	struct count *self_of_frame, *root_of_frame;
};

/* Of a comparison it does not weigh the functions: finding the changes does that. */
void sums_find(struct sums *p);
void sums_free(struct sums *p);

static inline const struct grouping *
sums_grouping(const struct sums *p, enum view view)
{
	return view == VIEW_FUNCTIONS ? &p->grouping : view == VIEW_FILES ? &p->files : &p->owners;
}

static inline const struct intern *
sums_keys(const struct sums *p, enum view view)
{
	return &sums_grouping(p, view)->keys;
}

static inline struct text
sums_key(const struct sums *p, uint32_t key)
{
	return intern_text(&p->grouping.keys, key);
}

static inline uint32_t
sums_key_at(const struct sums *p, const struct walk *line, size_t depth)
{
	return p->grouping.key_of_frame.at[line->frames.at[depth]];
}

#endif
