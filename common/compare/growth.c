/*
 * One growth shows in every caller above it, and in the callees that it is spread over. To name it
 * once, functions are named in turn, and each takes its stacks away from the rest: first new
 * functions, then those whose own weight grew, then callers, for growth that is too thinly spread
 * to show in one callee.
 */
#include "common/compare/growth.h"

#include <math.h>

#include "common/base/text_order.h"
#include "common/compare/rerouting.h"
#include "common/frame/frame.h"

/* Each round goes over the whole tree. */
enum { ROUNDS_MAX = 50 };
/* A function with this much of the run says no more than the total does. */
#define NEARLY_ALL 0.95
/* A caller and a callee have the same stacks if these are this much of the weight of each. */
#define SAME_STACKS 0.9
/* How much of a function's growth must be left, for it to be named. */
#define PART_MIN 0.5
/* Differences this small, relative to the values, come from rounding. */
#define ROUNDING 1e-12

struct candidate {
	size_t depth;   /* The greatest at which a stack enters it. */
	bool is_called; /* By a function that both sides have, however indirectly. */
	bool named, named_for_own;
};

struct search {
	const struct growth_query *query;
	const struct call_tree *tree;
	size_t labels;
	const struct lineage *lineage;
	/* The second side is the heavier. These are by node, in the stacks that are left. */
	struct amounts *self, *total;
	struct amounts whole,
	    unpaired; /* The latter is in stacks with no function of both sides. */
	bool *chosen; /* By node. */
	/* By label: the weights in all stacks, and in those that are left. */
	struct quantities *all, *left;
	struct candidate *functions;
	double *rerouted, *inlined;
	struct growths found;
};

/* A new entry point, which took over the old one's work, is not to blame for what that gained. */
static bool
is_entry_point(const struct search *s, uint32_t label, double amount)
{
	return !s->functions[label].is_called &&
	    s->rerouted[label] >= PART_MIN * s->whole.of[BEFORE] &&
	    amounts_growth(s->unpaired) < PART_MIN * amount;
}

/* Returns a function's growth of one kind, or 0 if it has none to be named for. */
static double
growth_of(const struct search *s, uint32_t label, enum growth_kind kind)
{
	const enum quantity q = kind == GROWTH_OWN ? OWN : TOTAL;
	const struct amounts total = s->left[label].of[TOTAL];
	const double amount = amounts_growth(s->left[label].of[q]) - s->inlined[label] -
	    (q == TOTAL ? MAX(s->rerouted[label], 0) : 0);
	const double rounding = ROUNDING * total.of[AFTER],
		     full = amounts_growth(s->all[label].of[q]);

	if (s->functions[label].named ||
	    (s->lineage->presence[label] == ON_BOTH) == (kind == GROWTH_NEW) ||
	    (kind == GROWTH_NEW && is_entry_point(s, label, amount)) ||
	    (kind == GROWTH_CALLS && total.of[BEFORE] >= NEARLY_ALL * s->whole.of[BEFORE]))
		return 0;
	return amount > rounding && amount + rounding >= s->query->least &&
		amount >= full * PART_MIN
	    ? amount
	    : 0;
}

/* Likewise, but only for a kind that the query admits. */
static double
amount_of(const struct search *s, uint32_t label, enum growth_kind kind)
{
	return (s->query->kinds[label] & kind) != 0 ? growth_of(s, label, kind) : 0;
}

static enum growth_kind
kind_of_total(const struct search *s, uint32_t label)
{
	return s->lineage->presence[label] == ON_BOTH ? GROWTH_CALLS : GROWTH_NEW;
}

/* Of functions with the same stacks, the outermost new one is named, or the innermost caller. */
static bool
wins_tie(const struct search *s, uint32_t a, uint32_t b, enum growth_kind kind)
{
	if (s->functions[a].depth != s->functions[b].depth)
		return (s->functions[a].depth < s->functions[b].depth) == (kind == GROWTH_NEW);
	return text_compare(intern_text(s->query->names, a), intern_text(s->query->names, b)) < 0;
}

/* Returns the heaviest new function, or the caller with the most growth for its size, or NONE. */
static uint32_t
find_best(const struct search *s, enum growth_kind kind)
{
	uint32_t best = NONE;
	double most = 0;

	for (uint32_t label = 0; label < s->labels; label++) {
		const struct amounts total = s->left[label].of[TOTAL];
		const double amount = amount_of(s, label, kind);

		if (amount == 0)
			continue;
		const double size = total.of[BEFORE] + total.of[AFTER];
		const double merit = kind == GROWTH_NEW ? size : amount / size * amount;

		if (best == NONE ||
		    (fabs(merit - most) > ROUNDING * most ? merit > most
							  : wins_tie(s, label, best, kind))) {
			best = label;
			most = merit;
		}
	}
	return best;
}

/*
 * A new function gives way to the outermost new caller that holds most of it. That caller can be
 * the lighter of the two: a profiler may lose its frame once it is inlined.
 */
static uint32_t
outermost_holder(const struct search *s, uint32_t label)
{
	double *under = mem_zeroed(s->tree->nodes.len, sizeof(*under));
	double *held = mem_zeroed(s->labels, sizeof(*held));
	uint32_t best = label;

	for (uint32_t node = (uint32_t)s->tree->nodes.len; node-- > 0;) {
		const bool enters = s->lineage->nodes[node].first == node;

		if (enters && tree_label(s->tree, node) == label)
			under[node] = s->total[node].of[AFTER];
		if (tree_parent(s->tree, node) != NONE)
			under[tree_parent(s->tree, node)] += under[node];
		if (enters)
			held[tree_label(s->tree, node)] += under[node];
	}
	for (uint32_t caller = 0; caller < s->labels; caller++)
		if (caller != label && held[caller] > held[label] / 2 * (1 + ROUNDING) &&
		    amount_of(s, caller, GROWTH_NEW) > 0 &&
		    (best == label || wins_tie(s, caller, best, GROWTH_NEW)))
			best = caller;
	free(under);
	free(held);
	return best;
}

static void
name(struct search *s, uint32_t label, enum growth_kind kind, uint32_t admitted)
{
	VEC_PUSH(s->found,
	    (struct growth){ intern_text(s->query->names, label), label, admitted, NONE, kind,
		growth_of(s, label, kind) });
	s->functions[label].named = true;
	s->functions[label].named_for_own = kind == GROWTH_OWN;
}

static void
choose_stacks_through(struct search *s, uint32_t label)
{
	for (uint32_t node = 0; node < s->tree->nodes.len; node++) {
		const uint32_t parent = tree_parent(s->tree, node);

		s->chosen[node] =
		    tree_label(s->tree, node) == label || (parent != NONE && s->chosen[parent]);
	}
}

static bool
have_one_owner(const struct search *s, uint32_t a, uint32_t b)
{
	struct buf owners[2] = { { 0 } };

	frame_key(&owners[0], intern_text(s->query->names, a), LEVEL_OWNER);
	frame_key(&owners[1], intern_text(s->query->names, b), LEVEL_OWNER);
	const bool same = text_equal(buf_text(&owners[0]), buf_text(&owners[1]));

	free(owners[0].at);
	free(owners[1].at);
	return same;
}

/*
 * A new function that only hands its work on is an adapter. Given its stacks as the chosen ones,
 * returns the innermost function with the same stacks that has a name and the same owner.
 */
static uint32_t
look_through(const struct search *s, uint32_t adapter)
{
	double *held = mem_zeroed(s->labels, sizeof(*held));
	uint32_t best = adapter;

	for (uint32_t node = 0; node < s->tree->nodes.len; node++)
		if (s->chosen[node] && s->lineage->nodes[node].first == node)
			held[tree_label(s->tree, node)] += s->total[node].of[AFTER];
	for (uint32_t label = 0; label < s->labels; label++) {
		const struct text key = intern_text(s->query->names, label);
		const struct amounts total = s->all[label].of[TOTAL];
		/* Unless an old function lost its other callers, the adapter is what is new. */
		const double usual = total.of[total.of[BEFORE] > 0 ? BEFORE : AFTER];

		if (held[label] >= SAME_STACKS * held[adapter] &&
		    total.of[AFTER] - held[label] <= (1 - SAME_STACKS) * usual &&
		    growth_of(s, label, kind_of_total(s, label)) > 0 &&
		    !text_starts(key, TEXT(FRAME_ANONYMOUS)) && have_one_owner(s, label, adapter) &&
		    wins_tie(s, label, best, GROWTH_CALLS))
			best = label;
	}
	free(held);
	return best;
}

static void
take_chosen_away(struct search *s)
{
	for (size_t node = 0; node < s->tree->nodes.len; node++)
		if (s->chosen[node])
			s->self[node] = (struct amounts){ { 0 } };
	lineage_weigh(s->lineage, s->self, s->total, s->left);
}

/* Whether a function that was named for its own weight holds this much of the chosen growth. */
static bool
one_callee_holds(const struct search *s, double amount)
{
	double *held = mem_zeroed(s->labels, sizeof(*held));
	bool holds = false;

	for (uint32_t node = 0; node < s->tree->nodes.len; node++)
		if (s->chosen[node] && lineage_paired_label(s->lineage, node) != NONE)
			held[lineage_paired_label(s->lineage, node)] +=
			    amounts_growth(s->self[node]);
	for (size_t label = 0; label < s->labels; label++)
		holds |=
		    s->functions[label].named_for_own && held[label] >= amount * (1 - ROUNDING);
	free(held);
	return holds;
}

static void
name_totals(struct search *s, enum growth_kind kind)
{
	for (size_t round = 0; round < ROUNDS_MAX; round++) {
		uint32_t label = find_best(s, kind);

		if (label == NONE)
			return;
		if (kind == GROWTH_NEW)
			label = outermost_holder(s, label);
		choose_stacks_through(s, label);
		const uint32_t worker = kind == GROWTH_NEW ? look_through(s, label) : label;

		if (!one_callee_holds(s, amount_of(s, label, kind) / 2))
			name(s, worker, kind_of_total(s, worker), label);
		take_chosen_away(s);
	}
}

/* Orders two stacks by their frames, from the leaf up. */
static int
compare_stacks(const struct search *s, uint32_t a, uint32_t b)
{
	while (a != NONE && b != NONE && tree_label(s->tree, a) == tree_label(s->tree, b)) {
		a = tree_parent(s->tree, a);
		b = tree_parent(s->tree, b);
	}
	return a == NONE || b == NONE
	    ? ORDER(b == NONE, a == NONE)
	    : text_compare(intern_text(s->query->names, tree_label(s->tree, a)),
		  intern_text(s->query->names, tree_label(s->tree, b)));
}

static void
restore(struct search *s)
{
	const size_t heavier = s->query->heavier;

	for (size_t node = 0; node < s->tree->nodes.len; node++)
		s->self[node] = (struct amounts){ { s->query->self[node].of[!heavier],
		    s->query->self[node].of[heavier] } };
	lineage_weigh(s->lineage, s->self, s->total, s->left);
}

/* Finds the call path of each function that was named. */
static void
trace(struct search *s)
{
	double *growth = mem_zeroed(s->tree->nodes.len, sizeof(*growth));
	uint32_t *place = array_ids(s->labels);

	restore(s);
	for (uint32_t i = 0; i < s->found.len; i++)
		place[s->found.at[i].label] = i;
	for (uint32_t node = 0; node < s->tree->nodes.len; node++) {
		const uint32_t paired = s->lineage->nodes[node].paired;

		if (!s->functions[tree_label(s->tree, node)].named_for_own)
			growth[node] = amounts_growth(s->total[node]);
		if (paired != NONE && s->functions[tree_label(s->tree, paired)].named_for_own)
			growth[s->lineage->nodes[paired].first] += amounts_growth(s->self[node]);
	}
	for (uint32_t node = 0; node < s->tree->nodes.len; node++) {
		const uint32_t i = place[tree_label(s->tree, node)];

		if (i == NONE || s->lineage->nodes[node].first != node)
			continue;
		uint32_t *best = &s->found.at[i].node;
		if (*best == NONE || growth[node] > growth[*best] ||
		    (growth[node] == growth[*best] && compare_stacks(s, node, *best) < 0))
			*best = node;
	}
	free(growth);
	free(place);
}

static void
start(struct search *s)
{
	const size_t nodes = s->tree->nodes.len;

	s->self = mem_zeroed(nodes, sizeof(*s->self));
	s->total = mem_zeroed(nodes, sizeof(*s->total));
	s->chosen = mem_zeroed(nodes, sizeof(*s->chosen));
	s->all = mem_zeroed(s->labels, sizeof(*s->all));
	s->left = mem_zeroed(s->labels, sizeof(*s->left));
	s->functions = mem_zeroed(s->labels, sizeof(*s->functions));
	restore(s);
	memcpy(s->all, s->left, s->labels * sizeof(*s->all));
	for (struct tree_cursor at = tree_start(s->tree); at.node != NONE;
	     tree_next(s->tree, &at)) {
		const uint32_t node = at.node, depth = at.depth;
		struct candidate *f = &s->functions[tree_label(s->tree, node)];

		if (s->lineage->nodes[node].first == node)
			f->depth = MAX(f->depth, depth);
		amounts_add(&s->whole, s->self[node]);
		if (s->lineage->nodes[node].paired == NONE)
			amounts_add(&s->unpaired, s->self[node]);
		else
			f->is_called = true;
	}
	s->rerouted = rerouting_measure(s->lineage, s->self, s->total);
	s->inlined = rerouting_inlined(s->lineage, s->total, s->all);
}

struct growths
growth_find(const struct growth_query *query)
{
	struct search s = { .query = query,
		.tree = query->lineage->tree,
		.labels = query->lineage->labels,
		.lineage = query->lineage };

	start(&s);
	name_totals(&s, GROWTH_NEW);
	for (uint32_t label = 0; label < s.labels; label++)
		if (amount_of(&s, label, GROWTH_OWN) > 0)
			name(&s, label, GROWTH_OWN, label);
	name_totals(&s, GROWTH_CALLS);
	trace(&s);
	free(s.self);
	free(s.total);
	free(s.chosen);
	free(s.all);
	free(s.left);
	free(s.functions);
	free(s.rerouted);
	free(s.inlined);
	return s.found;
}
