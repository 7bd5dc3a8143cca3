/*
 * A function that vanished and one that appeared are one, if they have like callers, callees and
 * weight. Callers and callees are the nearest that both builds have, so that a function is
 * recognised although its neighbours were renamed too.
 */
#include "common/match/renames.h"

#include <math.h>

#include "common/base/text_order.h"
#include "common/frame/frame.h"

/* A lighter function may be missing from a side by the luck of sampling. */
#define SHARE_MIN 0.01
/* How alike callers, callees and weights must each be, from 0 to 1. */
#define LIKENESS_MIN 0.5
/* Every pair is tried, so only this many of the heaviest are. */
enum { CANDIDATES_MAX = 256 };

enum relation { CALLER, CALLEE, RELATIONS };

/* The share of a candidate's weight that comes from a caller, or goes to a callee. */
struct tie {
	uint32_t label; /* NONE for no caller, or for weight that reaches no callee. */
	double share;
};

/* A function that only one side has. */
struct candidate {
	struct text key;
	struct frame frame;
	uint32_t label;
	size_t side;
	double total, share; /* The share is of its side's total. */
	/* The mean number of other one-sided functions between it and its caller. */
	double depth;
	VEC(struct tie) ties[RELATIONS]; /* By rising label. */
	bool minified, paired;
};

struct candidates {
	struct candidate *at;
	size_t len, cap;
};

struct match {
	struct candidate *of[COLUMNS];
	double merit;
};

struct matches {
	struct match *at;
	size_t len, cap;
};

struct finder {
	const struct call_tree *tree;
	struct lineage lineage;
	struct amounts *total; /* By node. */
	struct candidates candidates;
	uint32_t *candidate_of; /* By label. */
};

static int
by_falling_share(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	return a->share != b->share ? ORDER(b->share, a->share) : text_compare(a->key, b->key);
}

/* A thread with another name is another thread. */
static bool
is_function(struct text key)
{
	return !frame_is_marker(key) && !text_listed("thread (|process ", key, text_starts);
}

static void
list_candidates(
    struct finder *f, const struct intern *names, const bool *minified, struct amounts least)
{
	struct quantities *of_label = mem_zeroed(intern_count(names), sizeof(*of_label));
	struct amounts whole = { { 0 } };

	lineage_weigh(&f->lineage, f->total, f->total, of_label);
	for (uint32_t label = 0; label < intern_count(names); label++)
		amounts_add(&whole, of_label[label].of[SELF]);
	for (uint32_t label = 0; label < intern_count(names); label++) {
		const enum presence presence = f->lineage.presence[label];
		const size_t side = presence == ONLY_AFTER ? AFTER : BEFORE;
		const struct text key = intern_text(names, label);
		const double total = of_label[label].of[TOTAL].of[side];

		if ((presence == ONLY_BEFORE || presence == ONLY_AFTER) && is_function(key) &&
		    total >= MAX(SHARE_MIN * whole.of[side], least.of[side]))
			VEC_PUSH(f->candidates,
			    (struct candidate){ .key = key,
				.frame = frame_parse(key),
				.minified = minified != NULL && minified[label],
				.label = label,
				.side = side,
				.total = total,
				.share = total / whole.of[side] });
	}
	free(of_label);
	VEC_SORT(f->candidates, by_falling_share);
	f->candidates.len = MIN(f->candidates.len, CANDIDATES_MAX);
	for (uint32_t i = 0; i < f->candidates.len; i++)
		f->candidate_of[f->candidates.at[i].label] = i;
}

static void
add_tie(struct candidate *s, enum relation relation, uint32_t label, struct amounts weight)
{
	if (weight.of[s->side] > 0)
		VEC_PUSH(s->ties[relation], (struct tie){ label, weight.of[s->side] / s->total });
}

/* Goes down from a candidate's node as far as the first functions that both sides have. */
static void
tie_callees(const struct finder *f, struct candidate *s, uint32_t top, struct ids *pending)
{
	struct count self[COLUMNS];

	for (VEC_PUSH(*pending, top); pending->len > 0;) {
		const uint32_t node = pending->at[--pending->len];

		if (f->lineage.nodes[node].paired == node) {
			add_tie(s, CALLEE, tree_label(f->tree, node), f->total[node]);
			continue;
		}
		tree_self(f->tree, node, self);
		add_tie(s, CALLEE, NONE, amounts_of(self));
		for (uint32_t child = f->tree->nodes.at[node].first_child; child != NONE;
		     child = f->tree->nodes.at[child].next_sibling)
			VEC_PUSH(*pending, child);
	}
}

static int
by_label(const void *a, const void *b)
{
	return ORDER(((const struct tie *)a)->label, ((const struct tie *)b)->label);
}

/* Leaves one tie for each label. */
static size_t
merge_ties(struct tie *ties, size_t n)
{
	size_t kept = 0;

	array_sort(ties, n, sizeof(*ties), by_label);
	for (size_t i = 0; i < n; i++) {
		if (kept > 0 && ties[kept - 1].label == ties[i].label)
			ties[kept - 1].share += ties[i].share;
		else
			ties[kept++] = ties[i];
	}
	return kept;
}

static void
describe(const struct finder *f, struct candidate *s, const struct ids *nodes)
{
	struct ids pending = { 0 };

	for (size_t i = 0; i < nodes->len; i++) {
		const uint32_t node = nodes->at[i], paired = f->lineage.nodes[node].paired;

		add_tie(s, CALLER, lineage_paired_label(&f->lineage, node), f->total[node]);
		tie_callees(f, s, node, &pending);
		for (uint32_t up = tree_parent(f->tree, node); up != paired;
		     up = tree_parent(f->tree, up))
			s->depth += f->total[node].of[s->side] / s->total;
	}
	for (size_t i = 0; i < RELATIONS; i++)
		s->ties[i].len = merge_ties(s->ties[i].at, s->ties[i].len);
	free(pending.at);
}

static void
describe_all(struct finder *f)
{
	struct ids *nodes = mem_zeroed(f->candidates.len, sizeof(*nodes));

	for (uint32_t node = 0; node < f->tree->nodes.len; node++) {
		const uint32_t candidate = f->candidate_of[tree_label(f->tree, node)];

		if (candidate != NONE && f->lineage.nodes[node].first == node)
			VEC_PUSH(nodes[candidate], node);
	}
	for (size_t i = 0; i < f->candidates.len; i++) {
		describe(f, &f->candidates.at[i], &nodes[i]);
		free(nodes[i].at);
	}
	free(nodes);
}

static double
overlap(const struct candidate *a, const struct candidate *b, enum relation relation)
{
	double sum = 0;

	for (size_t i = 0, k = 0; i < a->ties[relation].len && k < b->ties[relation].len;) {
		const struct tie *x = &a->ties[relation].at[i], *y = &b->ties[relation].at[k];

		if (x->label == y->label)
			sum += MIN(x->share, y->share);
		i += x->label <= y->label;
		k += x->label >= y->label;
	}
	return sum;
}

static double
likeness(double a, double b)
{
	return MIN(a, b) / MAX(a, b);
}

/* Whether it has a neighbour of that kind that both builds have. No label is greater than NONE. */
static bool
is_tied(const struct candidate *s, enum relation relation)
{
	return s->ties[relation].len > 0 && s->ties[relation].at[0].label != NONE;
}

static bool
have_one_name(const struct candidate *a, const struct candidate *b)
{
	return !a->minified && !TEXT_IS(a->frame.name, FRAME_ANONYMOUS) &&
	    text_equal(a->frame.name, b->frame.name);
}

/*
 * Whether another function kept its name between the same two files. The file has then moved, and
 * may have been rewritten too, so that weights and callees need not be alike.
 */
static bool
moved_together(const struct candidate *a, const struct candidate *b, const struct candidates *all)
{
	const struct candidate *end = all->at + all->len;

	for (const struct candidate *x = all->at; x < end && have_one_name(a, b); x++) {
		if (x->side != BEFORE || have_one_name(x, a) ||
		    !text_equal(x->frame.path, a->frame.path))
			continue;
		for (const struct candidate *y = all->at; y < end; y++)
			if (y->side == AFTER && have_one_name(x, y) &&
			    text_equal(y->frame.path, b->frame.path))
				return true;
	}
	return false;
}

/* Returns 0 for functions that are not alike. */
static double
merit_of(const struct candidate *a, const struct candidate *b, const struct candidates *all)
{
	const bool same_name = have_one_name(a, b);
	const bool same_file = text_equal(a->frame.path, b->frame.path);
	const double callers = overlap(a, b, CALLER), callees = overlap(a, b, CALLEE),
		     weights = likeness(a->share, b->share);

	/*
	 * A move keeps the name, and a rename the file. To change both takes neighbours on both
	 * sides.
	 */
	if (callers < LIKENESS_MIN ||
	    (MIN(callees, weights) < LIKENESS_MIN && !moved_together(a, b, all)) ||
	    is_tied(a, CALLER) + is_tied(a, CALLEE) < (same_name || same_file ? 1 : 2))
		return 0;
	return callers + callees + weights + 1 / (2 + 2 * fabs(a->depth - b->depth)) + same_name +
	    (same_file + (a->frame.line == b->frame.line)) / 8.0;
}

static int
by_merit(const void *left, const void *right)
{
	const struct match *a = left, *b = right;

	if (a->merit != b->merit)
		return ORDER(b->merit, a->merit);
	return a->of[BEFORE] != b->of[BEFORE] ? ORDER(a->of[BEFORE], b->of[BEFORE])
					      : ORDER(a->of[AFTER], b->of[AFTER]);
}

/* Takes the best matches first, and each candidate once. */
static struct matches
match_up(struct candidates *all)
{
	struct matches m = { 0 };
	size_t kept = 0;

	for (size_t i = 0; i < all->len; i++) {
		for (size_t k = 0; k < all->len && all->at[i].side == BEFORE; k++) {
			const double merit =
			    all->at[k].side == AFTER ? merit_of(&all->at[i], &all->at[k], all) : 0;

			if (merit > 0)
				VEC_PUSH(m, (struct match){ { &all->at[i], &all->at[k] }, merit });
		}
	}
	VEC_SORT(m, by_merit);
	for (size_t i = 0; i < m.len; i++) {
		if (m.at[i].of[BEFORE]->paired || m.at[i].of[AFTER]->paired)
			continue;
		m.at[i].of[BEFORE]->paired = m.at[i].of[AFTER]->paired = true;
		m.at[kept++] = m.at[i];
	}
	m.len = kept;
	return m;
}

/* Whether a sibling of the lighter one makes up the difference, as after a split or a merger. */
static bool
is_partial(const struct match *m, const struct candidates *all)
{
	const size_t side = m->of[AFTER]->share < m->of[BEFORE]->share ? AFTER : BEFORE;
	const struct candidate *part = m->of[side];
	const double whole = m->of[!side]->share;

	for (size_t i = 0; i < all->len; i++) {
		const struct candidate *s = &all->at[i];

		if (s->side == side && !s->paired && fabs(s->depth - part->depth) < 0.5 &&
		    overlap(s, part, CALLER) >= LIKENESS_MIN &&
		    likeness(part->share + s->share, whole) > likeness(part->share, whole))
			return true;
	}
	return false;
}

static int
by_new_function(const void *a, const void *b)
{
	return ORDER(((const struct match *)a)->of[AFTER], ((const struct match *)b)->of[AFTER]);
}

uint32_t *
renames_find(struct renames *found, const struct lineage *lineage, const struct intern *names,
    const bool *minified, struct amounts least)
{
	const struct call_tree *tree = lineage->tree;
	struct finder f = { .tree = tree,
		.lineage = *lineage,
		.total = amounts_of_tree(tree),
		.candidate_of = array_ids(intern_count(names)) };
	uint32_t *new_name = NULL;

	list_candidates(&f, names, minified, least);
	describe_all(&f);
	struct matches matches = match_up(&f.candidates);

	VEC_SORT(matches, by_new_function);
	for (size_t i = 0; i < matches.len; i++) {
		const struct candidate *old = matches.at[i].of[BEFORE],
				       *new = matches.at[i].of[AFTER];

		if (!have_one_name(old, new) && is_partial(&matches.at[i], &f.candidates))
			continue;
		if (new_name == NULL) {
			new_name = array_ids(intern_count(names));
			for (uint32_t label = 0; label < intern_count(names); label++)
				new_name[label] = label;
		}
		new_name[old->label] = new->label;
		if (!old->minified)
			VEC_PUSH(*found, (struct rename){ { old->label, new->label } });
	}
	for (size_t i = 0; i < f.candidates.len; i++)
		for (size_t relation = 0; relation < RELATIONS; relation++)
			free(f.candidates.at[i].ties[relation].at);
	free(matches.at);
	free(f.candidates.at);
	free(f.candidate_of);
	free(f.total);
	return new_name;
}
