#include "cmd/foldgate/judge.h"

#include <math.h>

#include "cmd/foldgate/evidence.h"
#include "cmd/foldgate/permute.h"
#include "common/base/arithmetic.h"
#include "common/pair/growth.h"

enum { RUNS_ADVISED_MAX = 1000 };
/* The runs suggest a growth whose p is within this of alpha. */
#define SUGGESTION_MARGIN 0.1

struct trial {
	const struct runs *runs;
	const struct criteria *criteria;
	double least; /* The threshold, as a weight. */
	struct evidence evidence;
};

static bool
is_within(double p, double most)
{
	return p <= most * (1 + 1e-12);
}

static void
check_run_counts(const size_t *n, double alpha)
{
	size_t needed = 1;

	if (is_within(1 / permute_splits(n[BEFORE], n[AFTER]), alpha))
		return;
	while (!is_within(1 / permute_splits(needed, needed), alpha))
		needed++;
	die("with %zu base and %zu new runs this gate could never fail: --alpha %g needs %zu runs a side, or give --exact if the counts are deterministic",
	    n[BEFORE], n[AFTER], alpha, needed);
}

/* Whether weights, one for each run, grew by the threshold as they stand. Sets their means. */
static bool
grew(const struct trial *t, const struct count *weights, struct count *means)
{
	runs_means(t->runs, weights, means);
	return count_compare(means[AFTER], means[BEFORE]) > 0 &&
	    !count_under_percent(count_minus(means[AFTER], means[BEFORE]), t->criteria->threshold,
		t->runs->whole[BEFORE]);
}

/* Returns what each function may be named for, by label, or NULL if none may be for anything. */
static uint8_t *
admit(const struct trial *t, double p_max)
{
	const struct runs *r = t->runs;
	const size_t labels = intern_count(&r->comparison.names);
	uint8_t *kinds = NULL;
	struct count means[COLUMNS];

	for (size_t label = 0; label < labels; label++) {
		const struct function_results *f = &t->evidence.functions[label];
		const bool own = is_within(f->own.p, p_max), total = is_within(f->total.p, p_max);

		if (!own && !total)
			continue;
		const bool total_grew = grew(t, r->weights.total + label * r->count, means);
		if (!total_grew && !(own && grew(t, r->weights.self + label * r->count, means)))
			continue;
		if (kinds == NULL)
			kinds = mem_zeroed(labels, sizeof(*kinds));
		kinds[label] =
		    (own ? GROWTH_OWN : 0) | (total && total_grew ? GROWTH_CALLS | GROWTH_NEW : 0);
	}
	return kinds;
}

/* Returns each node's self weight in a mean run, had the machine been equally fast in all. */
static struct amounts *
scaled_means(const struct trial *t)
{
	const struct comparison *c = &t->runs->comparison;
	struct amounts *self = mem_zeroed(c->tree.nodes.len, sizeof(*self));

	for (size_t run = 0; run < c->runs.len; run++) {
		const size_t side = runs_side(t->runs, run);
		const struct run *lines = &c->runs.at[run];

		for (size_t i = 0; i < lines->len; i++)
			self[lines->at[i].node].of[side] +=
			    (double)count_real(lines->at[i].weight) /
			    (t->evidence.slowness[run] * (double)c->n[side]);
	}
	return self;
}

static struct finding
finding_of(const struct trial *t, const struct growth *g)
{
	const struct runs *r = t->runs;
	const struct function_results *results = &t->evidence.functions[g->label];
	const struct result *result = g->kind == GROWTH_OWN ? &results->own : &results->total;
	struct finding f = {
		.key = g->key, .node = g->node, .p = result->p, .effect = result->effect
	};

	f.is_self = g->kind == GROWTH_OWN && grew(t, r->weights.self + g->label * r->count, f.mean);
	if (!f.is_self)
		runs_means(r, r->weights.total + g->label * r->count, f.mean);
	return f;
}

static void
find(struct judgement *j, const struct trial *t, double p_max)
{
	const struct comparison *c = &t->runs->comparison;
	const struct result *result = &t->evidence.whole;
	struct finding whole = {
		.key = TEXT("(total)"), .node = NONE, .p = result->p, .effect = result->effect
	};
	uint8_t *kinds = admit(t, p_max);

	if (kinds != NULL) {
		struct amounts *self = scaled_means(t);
		const struct growths found = growth_find(
		    &(const struct growth_query){ &c->tree, &c->names, t->least, self, kinds });

		for (size_t i = 0; i < found.len; i++)
			VEC_PUSH(j->findings, finding_of(t, &found.at[i]));
		free(found.at);
		free(self);
		free(kinds);
	}
	if (is_within(whole.p, p_max) && grew(t, t->runs->totals, whole.mean))
		VEC_PUSH(j->findings, whole);
}

static size_t
advise_runs(const struct judgement *j, const struct trial *t, double alpha)
{
	const size_t *n = t->runs->comparison.n;
	double effect = 0;

	for (size_t i = 0; i < j->findings.len; i++)
		effect = MAX(effect, j->findings.at[i].effect);
	const double runs = evidence_runs_needed(&t->evidence, effect, alpha);
	return runs > RUNS_ADVISED_MAX ? 0 : MAX((size_t)runs, MIN(n[BEFORE], n[AFTER]) + 2);
}

void
judge(struct judgement *j, const struct runs *r, const struct criteria *c)
{
	const double alpha = (double)count_real(c->alpha);
	struct trial t = { .runs = r,
		.criteria = c,
		.least = (double)(count_real(c->threshold) / 100 * count_real(r->whole[BEFORE])) };
	struct count means[COLUMNS];

	if (!c->exact)
		check_run_counts(r->comparison.n, alpha);
	t.evidence = c->exact ? evidence_of_exact_counts(r) : evidence_gather(r, t.least, alpha);
	find(j, &t, alpha);
	if (j->findings.len > 0) {
		j->verdict = VERDICT_REGRESSION;
	} else if (!c->exact) {
		find(j, &t, MIN(alpha + SUGGESTION_MARGIN, (1 + alpha) / 2));
		j->verdict = j->findings.len > 0 ? VERDICT_INCONCLUSIVE : VERDICT_OK;
		j->runs_needed = advise_runs(j, &t, alpha);
	}
	runs_means(r, r->totals, means);
	j->detectable = count_is_zero(means[BEFORE])
	    ? HUGE_VAL
	    : 100 * MAX(t.evidence.detectable, t.least) / (double)count_real(means[BEFORE]);
	evidence_free(&t.evidence);
}
