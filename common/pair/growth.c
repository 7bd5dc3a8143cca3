/*
 * One growth shows in every caller above it, and in the callees that it is spread over. To name it
 * once, functions are named in turn, and each takes its stacks away from the rest: first new
 * functions, then those whose own weight grew, then callers, for growth that is too thinly spread
 * to show in one callee.
 */
#include "common/pair/growth.h"

#include <math.h>

#include "common/base/compare.h"
#include "common/pair/rerouting.h"

/* Each round goes over the whole tree. */
enum { ROUNDS_MAX = 50 };
/* A function with this much of the run says no more than the total does. */
#define NEARLY_ALL 0.95
/*
 * How much of a function's growth must be left, for it to be named. A new one is asked for less,
 * since noise in the old callers of its callees looks like work that it took over.
 */
#define PART_MIN 0.5
#define NEW_PART_MIN (1.0 / 3)
/* Differences this small, relative to the values, come from rounding. */
#define ROUNDING 1e-12

struct function {
	struct amounts total, own;       /* In the stacks that are left. */
	double total_growth, own_growth; /* In all. */
	size_t depth;                    /* The greatest at which a stack enters it. */
	bool named, named_for_own;
};

struct search {
	const struct growth_query *query;
	const struct call_tree *tree;
	size_t labels;
	struct lineage lineage;
	struct amounts *self, *total; /* By node, in the stacks that are left. */
	struct amounts whole;
	bool *chosen;               /* By node. */
	struct function *functions; /* By label. */
	double *rerouted;           /* By label. */
	struct growths found;
};

static uint32_t
keeper_of(const struct search *s, uint32_t node)
{
	return lineage_keeper(&s->lineage, s->tree, node);
}

static void
weigh(struct search *s)
{
	amounts_sum(s->tree, s->self, s->total);
	for (size_t label = 0; label < s->labels; label++)
		s->functions[label].total = s->functions[label].own = (struct amounts){ { 0 } };
	for (uint32_t node = 0; node < s->tree->nodes.len; node++) {
		struct function *f = &s->functions[tree_label(s->tree, node)];

		if (s->lineage.nodes[node].first == node)
			amounts_add(&f->total, s->total[node]);
		if (keeper_of(s, node) != NONE)
			amounts_add(&s->functions[keeper_of(s, node)].own, s->self[node]);
	}
}

/* Returns a function's growth of one kind, or 0 if it is not to be named for it. */
static double
amount_of(const struct search *s, uint32_t label, enum growth_kind kind)
{
	const struct function *f = &s->functions[label];
	const double amount = kind == GROWTH_OWN
	    ? amounts_growth(f->own)
	    : amounts_growth(f->total) - MAX(s->rerouted[label], 0);
	const double rounding = ROUNDING * f->total.of[AFTER];

	if (f->named || s->lineage.presence[label] != (kind == GROWTH_NEW ? ONLY_AFTER : ON_BOTH) ||
	    (s->query->kinds != NULL && (s->query->kinds[label] & kind) == 0) ||
	    (kind == GROWTH_CALLS && f->total.of[BEFORE] >= NEARLY_ALL * s->whole.of[BEFORE]))
		return 0;
	const double full = kind == GROWTH_OWN ? f->own_growth : f->total_growth;

	return amount > rounding && amount + rounding >= s->query->least &&
		amount >= full * (kind == GROWTH_NEW ? NEW_PART_MIN : PART_MIN)
	    ? amount
	    : 0;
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
		const struct function *f = &s->functions[label];
		const double amount = amount_of(s, label, kind);

		if (amount == 0)
			continue;
		const double size = f->total.of[BEFORE] + f->total.of[AFTER];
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
		const bool enters = s->lineage.nodes[node].first == node;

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
name(struct search *s, uint32_t label, enum growth_kind kind)
{
	VEC_PUSH(s->found,
	    (struct growth){ intern_text(s->query->names, label), label, NONE, kind,
		amount_of(s, label, kind) });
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

static void
take_chosen_away(struct search *s)
{
	for (size_t node = 0; node < s->tree->nodes.len; node++)
		if (s->chosen[node])
			s->self[node] = (struct amounts){ { 0 } };
	weigh(s);
}

/* Whether a function that was named for its own weight holds this much of the chosen growth. */
static bool
one_callee_holds(const struct search *s, double amount)
{
	double *held = mem_zeroed(s->labels, sizeof(*held));
	bool holds = false;

	for (uint32_t node = 0; node < s->tree->nodes.len; node++)
		if (s->chosen[node] && keeper_of(s, node) != NONE)
			held[keeper_of(s, node)] += amounts_growth(s->self[node]);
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
		if (!one_callee_holds(s, amount_of(s, label, kind) / 2))
			name(s, label, kind);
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
trace(struct search *s, const struct amounts *self)
{
	double *growth = mem_zeroed(s->tree->nodes.len, sizeof(*growth));
	uint32_t *place = array_ids(s->labels);

	amounts_sum(s->tree, self, s->total);
	for (uint32_t i = 0; i < s->found.len; i++)
		place[s->found.at[i].label] = i;
	for (uint32_t node = 0; node < s->tree->nodes.len; node++) {
		const uint32_t keeper = s->lineage.nodes[node].keeper;

		if (!s->functions[tree_label(s->tree, node)].named_for_own)
			growth[node] = amounts_growth(s->total[node]);
		if (keeper != NONE && s->functions[tree_label(s->tree, keeper)].named_for_own)
			growth[s->lineage.nodes[keeper].first] += amounts_growth(self[node]);
	}
	for (uint32_t node = 0; node < s->tree->nodes.len; node++) {
		const uint32_t i = place[tree_label(s->tree, node)];

		if (i == NONE || s->lineage.nodes[node].first != node)
			continue;
		uint32_t *best = &s->found.at[i].node;
		if (*best == NONE || growth[node] > growth[*best] ||
		    (growth[node] == growth[*best] && compare_stacks(s, node, *best) < 0))
			*best = node;
	}
	free(growth);
	free(place);
}

static int
by_falling_amount(const void *left, const void *right)
{
	const struct growth *a = left, *b = right;

	return a->amount != b->amount ? ORDER(b->amount, a->amount) : text_compare(a->key, b->key);
}

static void
start(struct search *s, const struct amounts *self)
{
	const size_t nodes = s->tree->nodes.len;
	size_t depth = 0;

	s->lineage = lineage_of(s->tree, s->labels);
	s->self = mem_zeroed(nodes, sizeof(*s->self));
	s->total = mem_zeroed(nodes, sizeof(*s->total));
	s->chosen = mem_zeroed(nodes, sizeof(*s->chosen));
	s->functions = mem_zeroed(s->labels, sizeof(*s->functions));
	for (uint32_t node = nodes > 0 ? 0 : NONE; node != NONE;
	     node = tree_next(s->tree, node, &depth)) {
		struct function *f = &s->functions[tree_label(s->tree, node)];

		if (s->lineage.nodes[node].first == node)
			f->depth = MAX(f->depth, depth);
		s->self[node] = self[node];
		amounts_add(&s->whole, self[node]);
	}
	weigh(s);
	for (size_t label = 0; label < s->labels; label++) {
		struct function *f = &s->functions[label];

		f->total_growth = amounts_growth(f->total);
		f->own_growth = amounts_growth(f->own);
	}
	s->rerouted = rerouting_measure(s->tree, &s->lineage, s->labels, s->self, s->total);
}

struct growths
growth_find(const struct growth_query *query)
{
	struct search s = {
		.query = query, .tree = query->tree, .labels = intern_count(query->names)
	};
	struct amounts *own_self = query->self == NULL ? amounts_of_tree(s.tree) : NULL;
	const struct amounts *self = query->self != NULL ? query->self : own_self;

	start(&s, self);
	name_totals(&s, GROWTH_NEW);
	for (uint32_t label = 0; label < s.labels; label++)
		if (amount_of(&s, label, GROWTH_OWN) > 0)
			name(&s, label, GROWTH_OWN);
	name_totals(&s, GROWTH_CALLS);
	trace(&s, self);
	VEC_SORT(s.found, by_falling_amount);
	lineage_free(&s.lineage);
	free(own_self);
	free(s.self);
	free(s.total);
	free(s.chosen);
	free(s.functions);
	free(s.rerouted);
	return s.found;
}
