/*
 * A slow machine lengthens every function alike, and a change only a few. So each heavy function
 * is set against its mean in the base, and the middle of those ratios gives the run's pace. A vote
 * goes by the square root of the weight, so neither one large function nor many small ones decide.
 */
#include "common/compare/pace.h"

#include <math.h>

/* A witness has over a hundredth of the base, so there are fewer than a hundred. */
enum { WITNESSES_MIN = 3, WITNESSES_ENOUGH = 5, WITNESSES_MAX = 100 };
/* The share of the votes that is left out at each end. */
#define TRIMMED 0.35
/* A function has changed if one side is this many times the other, at a pace and as measured. */
#define CHANGED 1.5

/*
 * Returns, by node, the function whose own weight it is. Stacks that reach old code through a
 * function of one side only have NONE, since a new caller would make all that it calls seem slow.
 */
static uint32_t *
find_functions(const struct comparison *c, const struct lineage *l)
{
	uint32_t *function = array_ids(c->profile->tree.nodes.len);

	for (uint32_t node = 0; node < c->profile->tree.nodes.len; node++) {
		const uint32_t parent = tree_parent(&c->profile->tree, node);
		const uint32_t above = parent != NONE ? l->nodes[parent].paired : NONE;

		if (above == NONE ||
		    (function[parent] != NONE &&
			(above == parent || l->nodes[node].paired != node)))
			function[node] = lineage_paired_label(l, node);
	}
	return function;
}

struct witness {
	double ratio, vote;
};

static int
by_ratio(const void *a, const void *b)
{
	return ORDER(((const struct witness *)a)->ratio, ((const struct witness *)b)->ratio);
}

/* Keeps any one vote under a third of all, so that it lies outside the middle if it changed. */
static void
limit_votes(struct witness *all, size_t n)
{
	double votes = 0;

	for (size_t i = 0; i < n; i++)
		votes += all[i].vote;
	for (size_t i = 0; i < n; i++)
		all[i].vote = MIN(all[i].vote, (votes - all[i].vote) / 2);
}

/* The mean of the ratios that hold the middle of the votes. */
static double
middle_mean(struct witness *all, size_t n)
{
	double votes = 0, below = 0, sum = 0;

	array_sort(all, n, sizeof(*all), by_ratio);
	for (size_t i = 0; i < n; i++)
		votes += all[i].vote;
	for (size_t i = 0; i < n; i++) {
		const double above = below + all[i].vote / votes;

		sum += all[i].ratio * MAX(MIN(above, 1 - TRIMMED) - MAX(below, TRIMMED), 0);
		below = above;
	}
	return sum / (1 - 2 * TRIMMED);
}

/* Whether the totals of each side are closer together at their paces than they were measured. */
static bool
steadies(const struct comparison *c)
{
	double gain = 0;

	for (const struct run *r = c->profile->runs.at + 1;
	     r < c->profile->runs.at + c->profile->runs.len; r++)
		if (r != c->profile->runs.at + c->profile->n[BEFORE])
			gain += fabs(count_real(r->total) - count_real(r[-1].total)) -
			    fabs(count_real(r->total) / c->paces[r - c->profile->runs.at] -
				count_real(r[-1].total) / c->paces[r - 1 - c->profile->runs.at]);
	return gain > 0;
}

/* The functions that vote. */
struct jury {
	const uint32_t *function; /* By node. */
	uint32_t *seat;           /* By function, or NONE. */
	struct amounts *sums;     /* By function. */
	struct witness all[WITNESSES_MAX];
	uint32_t n;
};

/* Sums each function's weight on each side. */
static void
weigh(const struct comparison *c, struct jury *j)
{
	for (size_t run = 0; run < c->profile->runs.len; run++)
		for (size_t i = 0; i < c->profile->runs.at[run].len; i++) {
			const struct run_line *line = &c->profile->runs.at[run].at[i];

			if (j->function[line->node] != NONE)
				j->sums[j->function[line->node]]
				    .of[c->profile->runs.at[run].side] += count_real(line->weight);
		}
}

/* Gives each run its pace, and returns false if one has none. */
static bool
vote(struct comparison *c, struct jury *j)
{
	struct witness in_run[WITNESSES_MAX];
	double base = 0;

	for (struct run *r = c->profile->runs.at; r < c->profile->runs.at + c->profile->runs.len;
	     r++) {
		memcpy(in_run, j->all, j->n * sizeof(*in_run));
		for (size_t i = 0; i < r->len; i++) {
			const uint32_t f = j->function[r->at[i].node];

			if (f != NONE && j->seat[f] != NONE)
				in_run[j->seat[f]].ratio +=
				    count_real(r->at[i].weight) / j->sums[f].of[BEFORE];
		}
		c->paces[r - c->profile->runs.at] = middle_mean(in_run, j->n);
		if (c->paces[r - c->profile->runs.at] <= 0)
			return false;
		base += r < c->profile->runs.at + c->profile->n[BEFORE]
		    ? c->paces[r - c->profile->runs.at] / (double)c->profile->n[BEFORE]
		    : 0;
	}
	for (size_t run = 0; run < c->profile->runs.len; run++)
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
 * towards it, and all other functions then seem to have changed the other way. So it loses its
 * vote. Returns false if no vote is left.
 */
static bool
dismiss_changed(const struct comparison *c, struct jury *j)
{
	const double drift = pace_drift(c);
	bool any_left = false;

	for (uint32_t f = 0; f < intern_count(&c->profile->frames); f++) {
		if (j->seat[f] == NONE)
			continue;
		const double ratio = j->sums[f].of[AFTER] / (double)c->profile->n[AFTER] /
		    (j->sums[f].of[BEFORE] / (double)c->profile->n[BEFORE]);

		if (is_change(ratio) && is_change(ratio / drift))
			j->all[j->seat[f]].vote = 0;
		else
			any_left = true;
	}
	return any_left;
}

void
pace_measure(struct comparison *c, const struct lineage *lineage)
{
	const uint32_t functions = intern_count(&c->profile->frames);
	uint32_t *function = find_functions(c, lineage);
	struct jury j = { .function = function,
		.seat = array_ids(functions),
		.sums = mem_zeroed(functions, sizeof(*j.sums)) };

	c->paces = mem_zeroed(c->profile->runs.len, sizeof(*c->paces));
	weigh(c, &j);
	for (uint32_t f = 0; f < functions && j.n < WITNESSES_MAX; f++)
		if (j.sums[f].of[BEFORE] * WITNESSES_MAX > count_real(c->profile->sums[BEFORE]) &&
		    j.sums[f].of[AFTER] > 0)
			j.all[j.seat[f] = j.n++] =
			    (struct witness){ 0, sqrt(j.sums[f].of[BEFORE]) };
	limit_votes(j.all, j.n);
	c->has_pace = j.n >= WITNESSES_MIN && vote(c, &j);
	if (c->has_pace && dismiss_changed(c, &j))
		c->has_pace = vote(c, &j);
	/* Among a few witnesses, one that changed and one that is erratic can be the middle. */
	c->has_pace = c->has_pace && (j.n >= WITNESSES_ENOUGH || steadies(c));
	for (size_t run = 0; run < c->profile->runs.len && !c->has_pace; run++)
		c->paces[run] = 1;
	free(function);
	free(j.seat);
	free(j.sums);
}

double
pace_drift(const struct comparison *c)
{
	double sum = 0;

	for (size_t run = c->profile->n[BEFORE]; run < c->profile->runs.len; run++)
		sum += c->paces[run];
	return sum / (double)c->profile->n[AFTER];
}
