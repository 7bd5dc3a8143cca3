#include "common/match/namesakes.h"

#include "common/base/text_order.h"
#include "common/match/minified.h"

/* Functions that paired by name alone show how far the lines around them have shifted. */
struct solver {
	struct members anchors;
	bool uniform; /* All shifted alike. */
	struct members same[COLUMNS], rest[COLUMNS];
};

static int
by_name(const void *left, const void *right)
{
	const struct function *a = left, *b = right;

	if (a->group != b->group || a->stable_name != b->stable_name)
		return a->group != b->group ? ORDER(a->group, b->group)
					    : ORDER(a->stable_name, b->stable_name);
	int order = text_compare(a->frame.name, b->frame.name);
	if (order == 0)
		order = a->side != b->side ? ORDER(a->side, b->side)
					   : text_compare(a->frame.path, b->frame.path);
	return order != 0 ? order : function_by_place(&a->frame, &b->frame);
}

static int64_t
shift_of(const struct function *anchor)
{
	return anchor->partner->frame.line - anchor->frame.line;
}

static bool
shifted_alike(const struct function *a, const struct function *b)
{
	return shift_of(a) == shift_of(b) && a->frame.column == a->partner->frame.column &&
	    b->frame.column == b->partner->frame.column;
}

/*
 * Returns the namesake that lies just where the anchors say it should, or NULL. It takes one anchor
 * on either side, unless a shift that all of them share may be extended beyond them.
 */
static struct function *
predict(const struct solver *s, const struct function *f, const struct members *after, bool extend)
{
	const struct members *anchors = &s->anchors;
	const size_t next = VEC_SEARCH(*anchors, &f->frame, function_is_before);
	struct frame place = f->frame;

	if (anchors->len < 2)
		return NULL;
	/* A script's own frame stays at its start. */
	if (place.line != 1 || place.column != 1) {
		if (!(extend && s->uniform) &&
		    (next == 0 || next == anchors->len ||
			!shifted_alike(anchors->at[next - 1], anchors->at[next])))
			return NULL;
		place.line += shift_of(anchors->at[MIN(next, anchors->len - 1)]);
	}
	return function_at(after, &place);
}

static bool
have_an_order(const struct members *m)
{
	for (size_t i = 0; i < m->len; i++)
		if (m->at[i]->frame.column == NO_POSITION || m->at[i]->file != m->at[0]->file)
			return false;
	return true;
}

static void
keep_unpaired(struct members *m)
{
	size_t n = 0;

	for (size_t i = 0; i < m->len; i++)
		if (m->at[i]->partner == NULL)
			m->at[n++] = m->at[i];
	m->len = n;
}

/* Pairs by order if the anchors do not object, else by the anchors. Leaves the others. */
static void
pair_by_position(const struct solver *s, struct members *sides)
{
	struct members *before = &sides[BEFORE], *after = &sides[AFTER];
	bool in_order = before->len == after->len;

	VEC_SORT(*before, function_by_position);
	VEC_SORT(*after, function_by_position);
	for (size_t i = 0; i < before->len && in_order; i++) {
		const struct function *predicted = predict(s, before->at[i], after, false);

		in_order = predicted == NULL || predicted == after->at[i];
	}
	for (size_t i = 0; i < before->len; i++) {
		struct function *taken =
		    in_order ? after->at[i] : predict(s, before->at[i], after, true);

		if (taken != NULL && taken->partner == NULL)
			before->at[i]->partner = taken->partner = taken;
	}
	keep_unpaired(before);
	keep_unpaired(after);
}

static void
merge(const struct members *sides)
{
	struct function *partner = sides[AFTER].at[0];
	bool renamed = false;

	for (size_t side = 0; side < COLUMNS; side++)
		for (size_t i = 0; i < sides[side].len; i++)
			renamed |= !text_equal(sides[side].at[i]->frame.name, partner->frame.name);
	for (size_t side = 0; side < COLUMNS; side++) {
		for (size_t i = 0; i < sides[side].len; i++) {
			sides[side].at[i]->partner = partner;
			sides[side].at[i]->merged = true;
			sides[side].at[i]->renamed = renamed;
		}
	}
}

/* Empties the two lists. */
static void
resolve(const struct solver *s, struct members *sides)
{
	if (sides[BEFORE].len == 1 && sides[AFTER].len == 1) {
		sides[BEFORE].at[0]->partner = sides[AFTER].at[0];
	} else if (sides[BEFORE].len > 0 && sides[AFTER].len > 0) {
		if (have_an_order(&sides[BEFORE]) && have_an_order(&sides[AFTER]))
			pair_by_position(s, sides);
		if (sides[BEFORE].len > 0 && sides[AFTER].len > 0)
			merge(sides);
	}
	sides[BEFORE].len = sides[AFTER].len = 0;
}

/* Those whose generated suffix is on both sides go first. The rest are then taken together. */
static void
resolve_namesakes(struct solver *s, struct function *all, size_t n)
{
	for (size_t first = 0, end = 0; first < n; first = end) {
		while (end < n && text_equal(all[end].frame.name, all[first].frame.name))
			end++;
		struct members *sides = all[first].side != all[end - 1].side ? s->same : s->rest;
		for (size_t i = first; i < end; i++)
			VEC_PUSH(sides[all[i].side], &all[i]);
		resolve(s, s->same);
	}
	resolve(s, s->rest);
}

static size_t
count_namesakes(const struct function *all, size_t n)
{
	size_t end = 1;

	while (end < n && all[end].stable_name == all[0].stable_name)
		end++;
	return end;
}

static void
solve_group(struct solver *s, struct function *all, size_t n)
{
	s->anchors.len = 0;
	for (size_t i = 0, k = 0; i < n; i += k) {
		k = count_namesakes(all + i, n - i);
		if (k != 2 || all[i].side == all[i + 1].side)
			continue;
		struct function *before = &all[i + (all[i].side == AFTER)],
				*after = &all[i + (all[i].side == BEFORE)];
		before->partner = after;
		if (before->frame.column != NO_POSITION && after->frame.column != NO_POSITION)
			VEC_PUSH(s->anchors, before);
	}
	VEC_SORT(s->anchors, function_by_position);
	s->uniform = true;
	for (size_t i = 1; i < s->anchors.len; i++)
		s->uniform &= shifted_alike(s->anchors.at[0], s->anchors.at[i]);
	for (size_t i = 0, k = 0; i < n; i += k) {
		k = count_namesakes(all + i, n - i);
		if (k > 2)
			resolve_namesakes(s, all + i, k);
	}
}

void
namesakes_solve(struct function *all, size_t n)
{
	struct solver s = { 0 };

	array_sort(all, n, sizeof(*all), by_name);
	for (size_t first = 0, end = 0; first < n; first = end) {
		while (end < n && all[end].group == all[first].group)
			end++;
		solve_group(&s, all + first, end - first);
		minified_solve(all + first, end - first);
	}
	free(s.anchors.at);
	for (size_t side = 0; side < COLUMNS; side++) {
		free(s.same[side].at);
		free(s.rest[side].at);
	}
}
