/* A row is one quantity, with a value for each base run and then for each new one. */
#include "common/compare/evidence.h"

#include <math.h>

#include "common/compare/permute.h"

/*
 * Among many functions, some small one has nearly equal runs by chance, and so the highest score of
 * a split. So this part of the threshold is added to the squared spread of every row of roots.
 */
#define SPREAD_MIN 0.25
/* Only the heaviest functions are tested, if all of them times the runs are more than this. */
enum { CELLS_MAX = 4000000 };

struct table {
	const struct evidence_query *query;
	const size_t *n;
	struct design design;
	size_t runs;
	struct ids labels; /* Those that are heavy enough to change by the least. */
	double *values;    /* A row for each of those and each quantity. */
	double *scratch;
};

bool
evidence_confirms(struct result result, double p)
{
	return result.p <= p * (1 + 1e-12);
}

static bool
can_reach(struct design d, double alpha)
{
	return evidence_confirms((struct result){ 1 / permute_splits(d), 0 }, alpha);
}

bool
evidence_is_possible(const size_t *n, double alpha)
{
	return can_reach((struct design){ .n = n }, alpha);
}

static struct amounts
means_of(const double *row, const size_t *n)
{
	struct amounts means = { { 0 } };

	for (size_t run = 0; run < n[BEFORE] + n[AFTER]; run++)
		means.of[run >= n[BEFORE]] += row[run] / (double)n[run >= n[BEFORE]];
	return means;
}

/* The standard deviation between the runs of a side, pooled. */
static double
spread_of(const double *row, const size_t *n)
{
	const struct amounts means = means_of(row, n);
	const size_t runs = n[BEFORE] + n[AFTER];
	double squares = 0;

	for (size_t run = 0; run < runs; run++)
		squares += pow(row[run] - means.of[run >= n[BEFORE]], 2);
	return sqrt(squares / (double)MAX(runs - COLUMNS, 1));
}

static void
choose_labels(struct table *t)
{
	const struct evidence_query *q = t->query;
	double least = q->least * (double)MIN(t->n[BEFORE], t->n[AFTER]);

	do {
		t->labels.len = 0;
		for (uint32_t label = 0; label < q->lineage->labels; label++) {
			const struct amounts mean = q->means[label].of[TOTAL];

			if (mean.of[BEFORE] * (double)t->n[BEFORE] +
				mean.of[AFTER] * (double)t->n[AFTER] >
			    least)
				VEC_PUSH(t->labels, label);
		}
		least = 2 * least + 1;
	} while (t->labels.len > CELLS_MAX / t->runs);
}

static void
add_cell(const struct table *t, uint32_t place, enum quantity q, size_t run, double weight)
{
	if (place != NONE)
		t->values[((size_t)place * QUANTITIES + q) * t->runs + run] += weight;
}

/* The weights are brought to an equal pace. */
static void
fill(struct table *t, uint32_t *place)
{
	const struct comparison *c = t->query->comparison;
	const struct lineage *l = t->query->lineage;
	/* By node: the nearest, from it up, at which its stack enters a function of the table. */
	uint32_t *entry = array_ids(c->profile->tree.nodes.len);

	t->values = mem_zeroed(t->labels.len * QUANTITIES, t->runs * sizeof(*t->values));
	for (uint32_t i = 0; i < t->labels.len; i++)
		place[t->labels.at[i]] = i;
	for (uint32_t node = 0; node < c->profile->tree.nodes.len; node++) {
		if (l->nodes[node].first == node &&
		    place[tree_label(&c->profile->tree, node)] != NONE)
			entry[node] = node;
		else if (tree_parent(&c->profile->tree, node) != NONE)
			entry[node] = entry[tree_parent(&c->profile->tree, node)];
	}
	for (size_t run = 0; run < t->runs; run++) {
		const struct run *r = &c->profile->runs.at[run];

		for (size_t i = 0; i < r->len; i++) {
			const struct run_line *line = &r->at[i];
			const double weight = count_real(line->weight) / c->paces[run];

			add_cell(
			    t, place[tree_label(&c->profile->tree, line->node)], SELF, run, weight);
			if (l->nodes[line->node].paired != NONE)
				add_cell(t, place[lineage_paired_label(l, line->node)], OWN, run,
				    weight);
			for (uint32_t node = entry[line->node]; node != NONE;) {
				add_cell(t, place[tree_label(&c->profile->tree, node)], TOTAL, run,
				    weight);
				node = tree_parent(&c->profile->tree, node);
				node = node != NONE ? entry[node] : NONE;
			}
		}
	}
	free(entry);
}

/*
 * A row that no split of the runs could take past the threshold would only raise the bar for the
 * others. This does not look at which runs are new, so the test stays fair.
 */
static bool
could_change(const struct table *t, const double *row, double sign)
{
	for (size_t run = 0; run < t->runs; run++)
		t->scratch[run] = sign * row[run];
	array_sort_reals(t->scratch, t->runs);
	return amounts_growth(means_of(t->scratch, t->n)) >= t->query->least;
}

/*
 * Square roots are tested, since a greater weight also varies more. A chain of callers gives equal
 * rows, of which one is enough.
 */
static struct luck
try_luck(const struct table *t, double sign, size_t *tested)
{
	VEC(double) roots = { 0 };
	struct intern distinct = { 0 };

	for (size_t i = 0; i < t->labels.len * QUANTITIES; i++) {
		const double *row = t->values + i * t->runs;
		const struct text bytes = { (const char *)row, t->runs * sizeof(*row) };

		if (could_change(t, row, sign) &&
		    intern_add(&distinct, bytes) == roots.len / t->runs)
			for (size_t run = 0; run < t->runs; run++)
				VEC_PUSH(roots, sign * sqrt(row[run]));
	}
	*tested = intern_count(&distinct);
	const struct luck luck = permute_luck(roots.at, *tested, t->design, t->query->alpha);

	free(roots.at);
	intern_free(&distinct);
	return luck;
}

static struct result
test_row(const struct table *t, const double *row, double sign, const struct luck *luck)
{
	const double least = t->query->least, handicap = HANDICAP * least;

	if (sign * amounts_growth(means_of(row, t->n)) < least)
		return (struct result){ 1, 0 };
	for (size_t run = 0; run < t->runs; run++)
		t->scratch[run] =
		    sign * sqrt(row[run] + ((run < t->n[BEFORE]) == (sign > 0) ? handicap : 0));
	const double spread = spread_of(t->scratch, t->n);

	return (struct result){ permute_p(luck, permute_score(t->scratch, t->design)),
		spread > 0 ? amounts_growth(means_of(t->scratch, t->n)) / spread : HUGE_VAL };
}

struct evidence
evidence_gather(const struct evidence_query *query)
{
	struct evidence e = { .place = array_ids(query->lineage->labels) };
	struct table t = { .query = query,
		.n = query->comparison->profile->n,
		.runs = query->comparison->profile->runs.len };

	/* Four rounds can be turned in only 16 ways, but their runs divided in 70. */
	t.design = (struct design){ t.n, query->comparison->paired, SPREAD_MIN * query->least };
	t.design.paired &= can_reach(t.design, query->alpha);
	t.scratch = mem_zeroed(t.runs, sizeof(*t.scratch));
	choose_labels(&t);
	fill(&t, e.place);
	for (size_t side = 0; side < COLUMNS; side++) {
		const double sign = side == AFTER ? 1 : -1;
		const struct luck luck = try_luck(&t, sign, &e.tested);

		e.heavier[side] = mem_zeroed(t.labels.len * QUANTITIES, sizeof(struct result));
		for (size_t i = 0; i < t.labels.len * QUANTITIES; i++)
			e.heavier[side][i] = test_row(&t, t.values + i * t.runs, sign, &luck);
		free(luck.at);
	}
	free(t.labels.at);
	free(t.values);
	free(t.scratch);
	return e;
}

struct result
evidence_of(const struct evidence *e, uint32_t label, enum quantity q, size_t heavier)
{
	return e->place[label] != NONE
	    ? e->heavier[heavier][(size_t)e->place[label] * QUANTITIES + q]
	    : (struct result){ 1, 0 };
}

void
evidence_free(struct evidence *e)
{
	free(e->place);
	free(e->heavier[BEFORE]);
	free(e->heavier[AFTER]);
}

/* From the normal approximation, with Bonferroni's correction. */
double
evidence_runs_needed(const struct evidence *e, double effect, double alpha)
{
	double bar = 0;

	while (erfc(bar / sqrt(2)) / 2 > alpha / (double)MAX(e->tested, 1))
		bar += 0.01;
	return effect > 0 ? ceil(2 * pow((bar + POWER_MARGIN) / effect, 2)) : HUGE_VAL;
}
