/* The profile, or the two, that a report is on: the lines, and the sums that sections share. */
#ifndef FOLDMD_PROFILE_H
#define FOLDMD_PROFILE_H

#include "cmd/foldmd/owners.h"
#include "cmd/foldmd/stack_log.h"
#include "common/report/grouping.h"
#include "common/report/weights.h"

/* "Functions" are the keys of -g and the buckets, whatever those are. */
enum view { VIEW_FUNCTIONS, VIEW_FILES, VIEW_PACKAGES, VIEWS };

struct function {
	uint32_t depth;   /* The least at which any stack has it. */
	uint32_t package; /* NONE if it has none, or several. */
	bool is_app, is_builtin;
};

/* Set the grouping, and zero the rest. */
struct profile {
	struct grouping grouping;
	struct splitter splitter;
	struct stack_log log;
	struct count total[COLUMNS];

	/* Set by profile_finish. */
	struct owners owners;
	struct function *functions; /* By key. */
	struct tally tallies[VIEWS];
	struct pairs calls;          /* Caller and callee, never the same key. */
	struct tally call_tally;     /* Only totals. */
	struct count *self_of_frame; /* In the first column. */
};

/* Takes a struct profile, untyped to suit reader_each. */
void profile_add(void *profile, const struct line *line);
void profile_finish(struct profile *p);
const struct intern *profile_keys(const struct profile *p, enum view view);
void profile_free(struct profile *p);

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
