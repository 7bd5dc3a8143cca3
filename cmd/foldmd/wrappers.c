#include "cmd/foldmd/wrappers.h"

#include <math.h>

#include "common/base/compare.h"

/* A call joins two functions if it carries this much of the total of each. */
#define SAME_CALL 0.9
/* A chain can lose a little at each call, but keeps this much of its first function's total. */
#define SAME_CHAIN 0.8

struct member {
	struct row row;
	long double size; /* Of both sides together. */
	uint32_t depth;
};

struct grouper {
	const struct profile *profile;
	VEC(struct member) members; /* Outermost first. */
	uint32_t *member_of_key;    /* NONE for a key that has no row, or is in a chain already. */
	VEC(struct pair) links;     /* Between keys, both ways, sorted. */
	struct ids chain;           /* Members. */
};

/* With one count, that is the weight, negated. */
static long double
change_of(const struct count *counts)
{
	return count_real(counts[AFTER]) - count_real(counts[BEFORE]);
}

static bool
are_alike(const struct count *first, const struct count *second, long double ratio)
{
	const long double a = change_of(first), b = change_of(second);

	return (a > 0) == (b > 0) && MIN(fabsl(a), fabsl(b)) >= ratio * MAX(fabsl(a), fabsl(b));
}

static int
outermost_first(const void *left, const void *right)
{
	const struct member *a = left, *b = right;

	if (a->size != b->size)
		return ORDER(b->size, a->size);
	return a->depth != b->depth ? ORDER(a->depth, b->depth)
				    : text_compare(a->row.key, b->row.key);
}

static int
by_first(const void *a, const void *b)
{
	return ORDER(((const struct pair *)a)->first, ((const struct pair *)b)->first);
}

static bool
starts_earlier(const void *link, const void *key)
{
	return ((const struct pair *)link)->first < *(const uint32_t *)key;
}

static void
find_links(struct grouper *g)
{
	const struct profile *p = g->profile;
	const struct weights *of_key = p->tallies[VIEW_FUNCTIONS].at;

	for (size_t i = 0; i < p->calls.len; i++) {
		const struct pair call = p->calls.at[i];
		const struct count *carried = p->call_tally.at[i].total;

		if (!are_alike(carried, of_key[call.first].total, SAME_CALL) ||
		    !are_alike(carried, of_key[call.second].total, SAME_CALL))
			continue;
		VEC_PUSH(g->links, call);
		VEC_PUSH(g->links, (struct pair){ call.second, call.first });
	}
	VEC_SORT(g->links, by_first);
}

static void
join_chain(struct grouper *g, uint32_t key)
{
	VEC_PUSH(g->chain, g->member_of_key[key]);
	g->member_of_key[key] = NONE;
}

static void
gather_chain(struct grouper *g, const struct row *head)
{
	g->chain.len = 0;
	join_chain(g, head->id);
	for (size_t done = 0; done < g->chain.len; done++) {
		const uint32_t key = g->members.at[g->chain.at[done]].row.id;

		for (size_t i = VEC_SEARCH(g->links, &key, starts_earlier);
		     i < g->links.len && g->links.at[i].first == key; i++) {
			const uint32_t other = g->links.at[i].second,
				       member = g->member_of_key[other];

			if (member != NONE &&
			    are_alike(g->members.at[member].row.weights->total,
				head->weights->total, SAME_CHAIN))
				join_chain(g, other);
		}
	}
}

/*
 * The chain goes by its innermost function of the application, which the reader can change.
 * Failing that, by its entry, unless it only leads from the root to where the weight parts.
 */
static const struct row *
choose(const struct grouper *g, uint32_t head, struct company *company)
{
	uint32_t innermost = head, app = NONE;
	bool rooted = false;

	for (size_t i = 0; i < g->chain.len; i++) {
		const uint32_t member = g->chain.at[i];
		const struct function *f = &g->profile->functions[g->members.at[member].row.id];

		innermost = MAX(innermost, member);
		if (f->is_app && (app == NONE || member > app))
			app = member;
		rooted |= f->depth == 0;
	}
	const uint32_t chosen = app != NONE ? app : rooted ? innermost : head;

	company[g->members.at[chosen].row.id] = (struct company){ (uint32_t)g->chain.len - 1,
		g->members.at[chosen == head ? innermost : head].row.id };
	return &g->members.at[chosen].row;
}

struct company *
wrappers_collapse(const struct profile *p, struct rows *rows)
{
	const uint32_t keys = intern_count(&p->grouping.keys);
	struct company *company = mem_zeroed(keys, sizeof(*company));
	struct grouper g = { .profile = p, .member_of_key = array_ids(keys) };

	for (size_t i = 0; i < rows->len; i++) {
		const struct row *row = &rows->at[i];
		const struct count *total = row->weights->total;

		/* The table by self has said all there is to say of the others. */
		if (!are_alike(row->weights->self, total, SAME_CALL))
			VEC_PUSH(g.members,
			    (struct member){ *row,
				count_real(total[BEFORE]) + count_real(total[AFTER]),
				p->functions[row->id].depth });
	}
	VEC_SORT(g.members, outermost_first);
	for (uint32_t i = 0; i < g.members.len; i++)
		g.member_of_key[g.members.at[i].row.id] = i;
	find_links(&g);
	rows->len = 0;
	for (uint32_t i = 0; i < g.members.len; i++) {
		if (g.member_of_key[g.members.at[i].row.id] == NONE)
			continue;
		gather_chain(&g, &g.members.at[i].row);
		rows->at[rows->len++] = *choose(&g, i, company);
	}
	rows_rank(rows);
	free(g.members.at);
	free(g.member_of_key);
	free(g.links.at);
	free(g.chain.at);
	return company;
}
