#include "common/match/file_contents.h"

#include "common/base/intern.h"
#include "common/match/minified.h"

/*
 * The share of their names that two files must have in common: the first, and the second divided by
 * the evidence. So two names suffice only if they are all there is, and lie in the same places.
 */
#define SHARE_MIN 0.35
#define SHARE_FOR_FEW 2.59

/* A name tells a file only if no other file of that side has it. */
struct holders {
	const struct function *of[COLUMNS];
	bool common;
};

struct overlap {
	uint32_t names, places;
};

static struct holders *
find_holders(const struct function *all, size_t n, size_t names)
{
	struct holders *holders = mem_zeroed(names, sizeof(*holders));

	for (size_t i = 0; i < n; i++) {
		const struct function *f = &all[i];
		struct holders *h = &holders[f->stable_name];
		const struct function *other = h->of[f->side];

		if (f->file == NONE || minified_could_be(f->frame.name) ||
		    TEXT_IS(f->frame.name, FRAME_ANONYMOUS))
			continue;
		h->common |= other != NULL && other->file != f->file;
		if (other == NULL || function_by_place(&f->frame, &other->frame) < 0)
			h->of[f->side] = f;
	}
	return holders;
}

/* What is known of one file. */
struct contents {
	uint32_t names;
	uint32_t most_shared; /* With any one file of the other side. */
	uint32_t closest;     /* The pair that shares so many, or NONE if there are several. */
};

static void
consider(struct contents *c, uint32_t pair, uint32_t shared)
{
	if (shared >= c->most_shared)
		c->closest = shared > c->most_shared ? pair : NONE;
	c->most_shared = MAX(c->most_shared, shared);
}

uint32_t *
file_contents_match(const struct function *all, size_t n, size_t names, const size_t *files)
{
	struct holders *holders = find_holders(all, n, names);
	struct pairs pairs = { 0 };
	struct overlap *overlaps = mem_zeroed(names, sizeof(*overlaps));
	struct contents *before = mem_zeroed(files[BEFORE], sizeof(*before));
	struct contents *after = mem_zeroed(files[AFTER], sizeof(*after));
	uint32_t *like = array_ids(files[BEFORE]);

	for (const struct holders *h = holders; h < holders + names; h++) {
		const struct function *a = h->common ? NULL : h->of[BEFORE],
				      *b = h->common ? NULL : h->of[AFTER];

		if (a != NULL)
			before[a->file].names++;
		if (b != NULL)
			after[b->file].names++;
		if (a == NULL || b == NULL)
			continue;
		const uint32_t pair = pairs_add(&pairs, a->file, b->file);

		overlaps[pair].names++;
		overlaps[pair].places +=
		    a->frame.line != NO_POSITION && function_by_place(&a->frame, &b->frame) == 0;
		consider(&before[a->file], pair, overlaps[pair].names);
		consider(&after[b->file], pair, overlaps[pair].names);
	}
	for (uint32_t pair = 0; pair < pairs.len; pair++) {
		const struct contents a = before[pairs.at[pair].first],
				      b = after[pairs.at[pair].second];
		const struct overlap o = overlaps[pair];

		if (a.closest == pair && b.closest == pair &&
		    2.0 * o.names / (a.names + b.names) >=
			SHARE_MIN + SHARE_FOR_FEW / (o.names + o.places))
			like[pairs.at[pair].first] = pairs.at[pair].second;
	}
	pairs_free(&pairs);
	free(holders);
	free(overlaps);
	free(before);
	free(after);
	return like;
}
