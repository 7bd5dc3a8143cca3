#include "common/match/minified.h"

#include "common/base/intern.h"

bool
minified_could_be(struct text name)
{
	return name.len <= 2 || (name.len == 3 && !text_all(name, is_lower));
}

/* In minified code, most functions share their line with another. */
static void
mark(const struct members *sorted)
{
	size_t lines = 0;

	for (size_t i = 0; i < sorted->len; i++)
		lines += i == 0 || sorted->at[i - 1]->frame.line != sorted->at[i]->frame.line;
	for (size_t i = 0; i < sorted->len && 2 * lines <= sorted->len; i++)
		sorted->at[i]->minified = minified_could_be(sorted->at[i]->frame.name);
}

static void
unpair(struct function *f)
{
	f->partner = NULL;
	f->merged = false;
}

static uint32_t
shift_of(struct pairs *shifts, const struct function *f)
{
	return pairs_add(shifts, (uint32_t)(f->partner->frame.line - f->frame.line),
	    (uint32_t)(f->partner->frame.column - f->frame.column));
}

/*
 * An edit moves all the code after it alike. So a name is believed if its function stayed where it
 * was, or moved just as far as others did, and more of them than there are places that stayed.
 */
static void
doubt_names(const struct members *sides)
{
	const struct members *before = &sides[BEFORE];
	struct pairs shifts = { 0 };
	uint32_t *sharing = mem_zeroed(before->len, sizeof(*sharing));
	size_t stayed = 0;

	for (size_t i = 0; i < before->len; i++) {
		const struct function *f = before->at[i],
				      *there = function_at(&sides[AFTER], &f->frame);

		stayed += f->minified && there != NULL && there != f->partner;
		if (f->partner != NULL && !f->merged)
			sharing[shift_of(&shifts, f)]++;
	}
	for (size_t i = 0; i < sides[AFTER].len; i++)
		if (sides[AFTER].at[i]->minified)
			unpair(sides[AFTER].at[i]);
	for (size_t i = 0; i < before->len; i++) {
		struct function *f = before->at[i];

		if (f->partner == NULL || !f->minified || !f->partner->minified)
			continue;
		if (!f->merged &&
		    (function_by_place(&f->frame, &f->partner->frame) == 0 ||
			sharing[shift_of(&shifts, f)] > MAX(stayed, 1)))
			f->partner->partner = f->partner;
		else
			unpair(f);
	}
	pairs_free(&shifts);
	free(sharing);
}

void
minified_solve(struct function *group, size_t n)
{
	struct members sides[COLUMNS] = { 0 };

	for (size_t i = 0; i < n; i++)
		if (group[i].frame.column != NO_POSITION)
			VEC_PUSH(sides[group[i].side], &group[i]);
	for (size_t side = 0; side < COLUMNS; side++) {
		VEC_SORT(sides[side], function_by_position);
		mark(&sides[side]);
	}
	doubt_names(sides);
	for (size_t i = 0; i < sides[BEFORE].len; i++) {
		struct function *f = sides[BEFORE].at[i],
				*there = function_at(&sides[AFTER], &f->frame);

		if (f->minified && f->partner == NULL && there != NULL && there->minified &&
		    there->partner == NULL)
			f->partner = there->partner = there;
	}
	free(sides[BEFORE].at);
	free(sides[AFTER].at);
}
