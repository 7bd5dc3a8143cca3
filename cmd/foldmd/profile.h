/* The profile, or the two, that a report is on: the lines, and the sums that sections share. */
#ifndef FOLDMD_PROFILE_H
#define FOLDMD_PROFILE_H

#include "cmd/foldmd/stack_log.h"
#include "common/profile/grouping.h"
#include "common/profile/weights.h"

/* "Functions" are the keys of -g and the buckets, whatever those are. */
enum view { VIEW_FUNCTIONS, VIEW_FILES, VIEW_OWNERS, VIEWS };

/* Whose code a key is. */
struct ownership {
	uint32_t owner; /* NONE if it has several. */
	bool is_app;    /* It is the program's own, which the reader can change. */
};

/* Set the grouping, and zero the rest. */
struct profile {
	struct grouping grouping;
	struct splitter splitter;
	struct stack_log log;
	struct count total[COLUMNS];

	/* Set by profile_finish. */
	struct grouping files, owners;
	uint32_t builtin_owner;      /* That of frames with no file, or NONE. */
	struct ownership *functions; /* By key. */
	struct tally tallies[VIEWS];
	struct pairs calls;      /* Caller and callee, never the same key. */
	struct tally call_tally; /* Only totals. */
	/* By frame, in the first column: the weight of the stacks that end, and start, with it. */
	struct count *self_of_frame, *root_of_frame;
};

/* These take a struct profile, untyped to suit read_files and comparison_each_stack. */
void profile_add_line(void *profile, const struct line *line);
void profile_add_stack(void *profile, const struct count *means);
void profile_finish(struct profile *p);
void profile_free(struct profile *p);

static inline const struct grouping *
profile_grouping(const struct profile *p, enum view view)
{
	return view == VIEW_FUNCTIONS ? &p->grouping : view == VIEW_FILES ? &p->files : &p->owners;
}

static inline const struct intern *
profile_keys(const struct profile *p, enum view view)
{
	return &profile_grouping(p, view)->keys;
}

static inline struct text
profile_key(const struct profile *p, uint32_t key)
{
	return intern_text(&p->grouping.keys, key);
}

static inline uint32_t
profile_key_at(const struct profile *p, const struct replay *line, size_t depth)
{
	return p->grouping.key_of_frame.at[line->frames.at[depth]];
}

#endif
