#include "cmd/foldagg/neighbours.h"

#include "common/base/array.h"

/* One stack, as one reading sees it. */
struct scene {
	struct reading *reading;
	const struct ids *frames;
	const uint32_t *key_of_frame;
	const uint32_t *identity_of_frame; /* Between equals there is no call, only recursion. */
	bool by_frame, wants_callers;
};

void
neighbours_add_pattern(struct neighbours *n, const char *option, const char *source)
{
	n->functions.level = LEVEL_FUNCTION;
	for (size_t target = 0; target < TARGETS; target++)
		patterns_add(&n->readings[target].patterns, option, source);
}

static void
find_subjects(struct reading *r, const struct intern *texts)
{
	while (r->is_subject.len < intern_count(texts)) {
		const struct text t = intern_text(texts, (uint32_t)r->is_subject.len);
		const bool matches = patterns_match(&r->patterns, t.ptr);

		VEC_PUSH(r->is_subject, matches);
		r->any_subject |= matches;
	}
}

static inline bool
is_recursion(const struct scene *s, size_t depth)
{
	return s->identity_of_frame[s->frames->at[depth - 1]] ==
	    s->identity_of_frame[s->frames->at[depth]];
}

/* Returns the row for the call that makes the frame at a depth, or NONE if it has none. */
static inline uint32_t
row_at(const struct scene *s, size_t depth)
{
	struct reading *r = s->reading;

	if (depth == 0)
		return NONE;
	const uint32_t caller = s->frames->at[depth - 1], callee = s->frames->at[depth];
	const uint32_t subject = s->wants_callers ? callee : caller;

	if (!r->is_subject.at[s->by_frame ? subject : s->key_of_frame[subject]] ||
	    is_recursion(s, depth))
		return NONE;
	const uint32_t key = s->key_of_frame[s->wants_callers ? caller : callee];
	if (id_map_get(&r->row_of_key, key) == NONE) {
		id_map_set(&r->row_of_key, key, (uint32_t)r->key_of_row.len);
		VEC_PUSH(r->key_of_row, key);
	}
	return r->row_of_key.at[key];
}

void
neighbours_add(struct neighbours *n, const struct splitter *stack, const struct grouping *grouping,
    const struct count *counts, const struct count *running)
{
	find_subjects(&n->readings[TARGET_KEYS], &grouping->keys);
	const bool by_frame = !n->readings[TARGET_KEYS].any_subject;
	struct reading *r = &n->readings[by_frame ? TARGET_FRAMES : TARGET_KEYS];

	if (by_frame)
		find_subjects(r, &stack->frames);
	if (!r->any_subject)
		return;
	if (by_frame)
		grouping_add_frames(&n->functions, &stack->frames);
	const struct scene s = { r, &stack->stack, grouping->key_of_frame.at,
		(by_frame ? &n->functions : grouping)->key_of_frame.at, by_frame,
		n->side == NEIGHBOURS_CALLERS };
	size_t last = stack->stack.len - 1;

	/* A first subject is never among the kept frames, so the lines before it are not missed. */
	tally_pop_to(&r->calls, stack->kept, running);
	for (size_t depth = stack->kept; depth < stack->stack.len; depth++) {
		const uint32_t row = row_at(&s, depth);

		if (row != NONE)
			tally_push(&r->calls, row, depth, running);
	}
	while (last > 0 && is_recursion(&s, last))
		last--;
	tally_add_self(&r->calls, row_at(&s, last), counts);
}

struct rows
neighbours_finish(struct neighbours *n, const struct intern *keys, const struct count *total)
{
	struct reading *r =
	    &n->readings[n->readings[TARGET_KEYS].any_subject ? TARGET_KEYS : TARGET_FRAMES];
	struct rows rows = { 0 };

	patterns_warn_unmatched(&r->patterns);
	tally_pop_to(&r->calls, 0, total);
	for (size_t row = 0; row < r->key_of_row.len; row++) {
		const uint32_t key = r->key_of_row.at[row];
		const struct weights *w = &r->calls.at[row];

		VEC_PUSH(rows, (struct row){ intern_text(keys, key), w, heaviness(w->total), key });
	}
	return rows;
}

void
neighbours_free(struct neighbours *n)
{
	for (size_t target = 0; target < TARGETS; target++) {
		struct reading *r = &n->readings[target];

		patterns_free(&r->patterns);
		free(r->is_subject.at);
		free(r->row_of_key.at);
		free(r->key_of_row.at);
		tally_free(&r->calls);
	}
	grouping_free(&n->functions);
}
