/*
 * A slow machine lengthens every function alike, and a change only a few. So each heavy function's
 * weight in a run is divided by its weight in all runs, and the middle of those ratios gives the
 * run's pace. A function's influence on that middle is the square root of its weight, so that
 * neither one large function nor many small ones decide.
 */
#include "common/compare/pace.h"

#include <math.h>

/* A heavy function has over a hundredth of the weight, so there are fewer than a hundred. */
enum { HEAVY_MIN = 3, HEAVY_ENOUGH = 5, HEAVY_MAX = 100 };
/* The share of the influence that is left out at each end of the ratios. */
#define TRIMMED 0.35
/* A function has changed if one side is this many times the other, at a pace and as measured. */
#define CHANGED 1.5

struct heavy_function {
	struct amounts sums;
	double influence;
	double ratio; /* In one run. */
};

struct heavy_functions {
	struct heavy_function at[HEAVY_MAX];
	uint32_t len;
	uint32_t *of_node; /* The one whose own weight a stack is, or NONE. */
};

/*
 * Returns, by node, the function whose own weight it is. Stacks that reach old code through a
 * function of one side only have NONE, since a new caller would make all that it calls seem slow.
 */
static uint32_t *
find_functions(const struct lineage *l)
{
	uint32_t *function = array_ids(l->tree->nodes.len);

	for (uint32_t node = 0; node < l->tree->nodes.len; node++) {
		const uint32_t parent = tree_parent(l->tree, node);
		const uint32_t above = parent != NONE ? l->nodes[parent].paired : NONE;

		if (above == NONE ||
		    (function[parent] != NONE &&
			(above == parent || l->nodes[node].paired != node)))
			function[node] = lineage_paired_label(l, node);
	}
	return function;
}

static double
lesser_mean(struct amounts sums, const size_t *n)
{
	return MIN(sums.of[BEFORE] / (double)n[BEFORE], sums.of[AFTER] / (double)n[AFTER]);
}

/* Returns its place, or NONE if it is too light. Both sides have an equal say in that. */
static uint32_t
add_if_heavy(struct heavy_functions *heavy, struct amounts sums, const struct profile *p)
{
	const double weight = lesser_mean(sums, p->n);

	if (heavy->len == HEAVY_MAX || weight * HEAVY_MAX <= lesser_mean(amounts_of(p->sums), p->n))
		return NONE;
	heavy->at[heavy->len] = (struct heavy_function){ sums, sqrt(weight), 0 };
	return heavy->len++;
}

/* Each light function has too few samples to tell anything, but together they count as one more. */
static void
find_heavy(struct heavy_functions *heavy, const struct profile *p, const struct lineage *l)
{
	struct amounts *sums = mem_zeroed(l->labels, sizeof(*sums)), light = { { 0 } };
	uint32_t *function = heavy->of_node = find_functions(l), *place = array_ids(l->labels);
	const struct tree_end *ends = p->tree.ends.at;

	for (const struct tree_end *end = ends; end < VEC_END(p->tree.ends); end++)
		if (function[end->node] != NONE)
			amounts_add(&sums[function[end->node]], amounts_of(end->self));
	for (uint32_t f = 0; f < l->labels; f++)
		if ((place[f] = add_if_heavy(heavy, sums[f], p)) == NONE)
			amounts_add(&light, sums[f]);
	const uint32_t of_light = add_if_heavy(heavy, light, p);

	for (const struct tree_end *end = ends; end < VEC_END(p->tree.ends); end++) {
		uint32_t *f = &function[end->node];

		if (*f != NONE)
			*f = place[*f] != NONE ? place[*f] : of_light;
	}
	free(sums);
	free(place);
}

static double
all_influence(const struct heavy_functions *heavy)
{
	double sum = 0;

	for (size_t i = 0; i < heavy->len; i++)
		sum += heavy->at[i].influence;
	return sum;
}

/* With at most a third of all influence, a function that changed lies outside the middle. */
static void
limit_influence(struct heavy_functions *heavy)
{
	const double all = all_influence(heavy);

	for (struct heavy_function *f = heavy->at; f < VEC_END(*heavy); f++)
		f->influence = MIN(f->influence, (all - f->influence) / 2);
}

static int
by_ratio(const void *a, const void *b)
{
	return ORDER(
	    ((const struct heavy_function *)a)->ratio, ((const struct heavy_function *)b)->ratio);
}

/* The mean of the ratios that hold the middle of the influence. */
static double
middle_ratio(struct heavy_functions heavy, const struct run *run)
{
	const double all = all_influence(&heavy);
	double below = 0, sum = 0;

	for (const struct run_line *line = run->at; line < VEC_END(*run); line++) {
		const uint32_t i = heavy.of_node[line->node];

		if (i != NONE)
			heavy.at[i].ratio += count_real(line->weight) /
			    (heavy.at[i].sums.of[BEFORE] + heavy.at[i].sums.of[AFTER]);
	}
	VEC_SORT(heavy, by_ratio);
	for (const struct heavy_function *f = heavy.at; f < VEC_END(heavy); f++) {
		const double above = below + f->influence / all;

		sum += f->ratio * MAX(MIN(above, 1 - TRIMMED) - MAX(below, TRIMMED), 0);
		below = above;
	}
	return sum / (1 - 2 * TRIMMED);
}

/* Returns false if some run has no pace. */
static bool
set_paces(struct comparison *c, const struct heavy_functions *heavy)
{
	const struct profile *p = c->profile;
	double base = 0;

	for (size_t run = 0; run < p->runs.len; run++) {
		c->paces[run] = middle_ratio(*heavy, &p->runs.at[run]);
		if (c->paces[run] <= 0)
			return false;
		base += run < p->n[BEFORE] ? c->paces[run] / (double)p->n[BEFORE] : 0;
	}
	for (size_t run = 0; run < p->runs.len; run++)
		c->paces[run] /= base;
	return true;
}

static bool
is_change(double ratio)
{
	return ratio > CHANGED || ratio < 1 / CHANGED;
}

/*
 * A function that changed lies at one end of the ratios in every new run. That moves the middle
 * towards it, and all other functions then seem to have changed the other way.
 */
static void
leave_out_changed(const struct comparison *c, struct heavy_functions *heavy)
{
	const size_t *n = c->profile->n;
	const double drift = pace_drift(c);

	for (struct heavy_function *f = heavy->at; f < VEC_END(*heavy); f++) {
		const double ratio =
		    f->sums.of[AFTER] / (double)n[AFTER] / (f->sums.of[BEFORE] / (double)n[BEFORE]);

		if (is_change(ratio) && is_change(ratio / drift))
			f->influence = 0;
	}
}

/* How far the totals lie from the mean of their side, as measured or at their paces. */
static double
spread_of_totals(const struct comparison *c, bool at_pace)
{
	const struct profile *p = c->profile;
	struct amounts means = { { 0 } };
	double squares = 0;

	for (size_t run = 0; run < p->runs.len; run++) {
		const size_t side = p->runs.at[run].side;
		const double total =
		    log(count_real(p->runs.at[run].total) / (at_pace ? c->paces[run] : 1));

		means.of[side] += total / (double)p->n[side];
		squares += total * total;
	}
	for (size_t side = 0; side < COLUMNS; side++)
		squares -= (double)p->n[side] * means.of[side] * means.of[side];
	return squares;
}

void
pace_measure(struct comparison *c, const struct lineage *lineage)
{
	struct heavy_functions heavy = { .len = 0 };

	c->paces = mem_zeroed(c->profile->runs.len, sizeof(*c->paces));
	find_heavy(&heavy, c->profile, lineage);
	limit_influence(&heavy);
	c->has_pace = heavy.len >= HEAVY_MIN && set_paces(c, &heavy);
	if (c->has_pace) {
		leave_out_changed(c, &heavy);
		c->has_pace = all_influence(&heavy) > 0 && set_paces(c, &heavy);
	}
	/* Among so few, a function that changed and one that is erratic can be the middle. */
	if (c->has_pace && heavy.len < HEAVY_ENOUGH)
		c->has_pace = c->profile->runs.len > COLUMNS &&
		    spread_of_totals(c, true) < spread_of_totals(c, false);
	if (!c->has_pace)
		pace_forget(c);
	free(heavy.of_node);
}

void
pace_forget(struct comparison *c)
{
	for (size_t run = 0; run < c->profile->runs.len; run++)
		c->paces[run] = 1;
}

double
pace_drift(const struct comparison *c)
{
	const struct profile *p = c->profile;
	double sum = 0;

	for (size_t run = p->n[BEFORE]; run < p->runs.len; run++)
		sum += c->paces[run];
	return sum / (double)p->n[AFTER];
}
