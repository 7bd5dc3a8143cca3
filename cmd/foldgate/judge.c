#include "cmd/foldgate/judge.h"

#include <math.h>

#include "cmd/foldgate/permute.h"
#include "cmd/foldgate/speed.h"
#include "common/base/compare.h"
#include "common/base/ratio.h"

enum { RUNS_ADVISED_MAX = 1000 };
/* How far an effect must clear the bar to be found four times in five, in standard errors. */
#define POWER_MARGIN 0.84

/* The rows that are tested together: functions scaled by their runs' speed, then the total. */
struct family {
	VEC(size_t) rows;
	VEC(double) values;
};

static bool
is_significant(double p, const struct criteria *c)
{
	return p <= (double)count_real(c->alpha) * (1 + 1e-12);
}

static void
check_run_counts(const struct runs *r, const struct criteria *c)
{
	size_t needed = 1;

	if (is_significant(1 / permute_splits(r->n[BEFORE], r->n[AFTER]), c))
		return;
	while (!is_significant(1 / permute_splits(needed, needed), c))
		needed++;
	die("with %zu base and %zu new runs this gate could never fail: --alpha %g needs %zu runs a side, or give --exact if the counts are deterministic",
	    r->n[BEFORE], r->n[AFTER], (double)count_real(c->alpha), needed);
}

static bool
grew_past_threshold(const struct runs *r, size_t row, const struct criteria *c)
{
	const struct count before = runs_mean(r, row, BEFORE), after = runs_mean(r, row, AFTER);

	return count_compare(after, before) > 0 &&
	    !count_under_percent(
		count_minus(after, before), c->threshold, runs_mean(r, r->functions, BEFORE));
}

static double
mean_of(const double *values, size_t n)
{
	double sum = 0;

	for (size_t i = 0; i < n; i++)
		sum += values[i];
	return sum / (double)n;
}

static double
growth_of(const struct runs *r, const double *values)
{
	return mean_of(values + r->n[BEFORE], r->n[AFTER]) - mean_of(values, r->n[BEFORE]);
}

static double
effect_of(const struct runs *r, const double *values)
{
	const double means[] = { mean_of(values, r->n[BEFORE]),
		mean_of(values + r->n[BEFORE], r->n[AFTER]) };
	double squares = 0;

	for (size_t i = 0; i < r->paths.len; i++)
		squares += pow(values[i] - means[i >= r->n[BEFORE]], 2);
	return squares > 0 ? growth_of(r, values) / sqrt(squares / (double)(r->paths.len - 2))
			   : HUGE_VAL;
}

/* Returns the row sorted, which is the split of the runs under which it grows most. */
static const double *
sorted_row(const struct runs *r, size_t row, double *scratch)
{
	memcpy(scratch, r->weights + row * r->paths.len, r->paths.len * sizeof(*scratch));
	mem_sort(scratch, r->paths.len, sizeof(*scratch), by_double);
	return scratch;
}

/*
 * A function that no split of the runs could take past the threshold would only raise the bar for
 * the others. Leaving it out does not look at which runs are new, so the test stays exact.
 */
static void
choose_family(struct family *f, const struct runs *r, const struct criteria *c)
{
	const size_t runs = r->paths.len;
	double *speeds = speed_of_runs(r), *scratch = mem_zeroed(runs, sizeof(*scratch));
	const double least = (double)count_real(c->threshold) / 100 *
	    mean_of(sorted_row(r, r->functions, scratch), r->n[BEFORE]) * (1 - 1e-9);

	for (size_t row = 0; row <= r->functions; row++) {
		const double *weights = r->weights + row * runs;
		const bool whole = row == r->functions;

		if (!whole &&
		    (mean_of(weights, runs) * (double)runs < least ||
			growth_of(r, sorted_row(r, row, scratch)) < least))
			continue;
		VEC_PUSH(f->rows, row);
		for (size_t run = 0; run < runs; run++)
			VEC_PUSH(f->values, weights[run] / (whole ? 1 : speeds[run]));
	}
	free(speeds);
	free(scratch);
}

static void
add_finding(struct judgement *j, const struct runs *r, size_t row, double p, double effect)
{
	const bool whole = row == r->functions;

	VEC_PUSH(j->findings,
	    (struct finding){
		.key = whole ? TEXT("(total)") : intern_text(&r->pairing.spellings, (uint32_t)row),
		.row = row,
		.mean = { runs_mean(r, row, BEFORE), runs_mean(r, row, AFTER) },
		.p = p,
		.effect = effect,
		.whole = whole });
}

/* A rough figure, from the normal approximation with Bonferroni's correction. */
static size_t
advise_runs(const struct judgement *j, const struct runs *r, double alpha_each)
{
	double bar = 0, effect = 0;

	while (erfc(bar / sqrt(2)) / 2 > alpha_each)
		bar += 0.01;
	for (size_t i = 0; i < j->findings.len; i++)
		effect = MAX(effect, j->findings.at[i].effect);
	const double runs = effect > 0 ? ceil(2 * pow((bar + POWER_MARGIN) / effect, 2)) : HUGE_VAL;
	return runs > RUNS_ADVISED_MAX ? 0 : MAX((size_t)runs, MIN(r->n[BEFORE], r->n[AFTER]) + 2);
}

static void
test_family(struct judgement *j, const struct runs *r, const struct criteria *c)
{
	const double alpha = (double)count_real(c->alpha);
	const double threshold = (double)(count_real(c->threshold) / 100 *
	    count_real(runs_mean(r, r->functions, BEFORE)));
	struct family f = { 0 };

	choose_family(&f, r, c);
	double *p = mem_zeroed(f.rows.len, sizeof(*p));
	permute_test(f.values.at, f.rows.len, r->n[BEFORE], r->n[AFTER], alpha, p);
	for (j->verdict = VERDICT_REGRESSION; j->verdict != VERDICT_OK; j->verdict--) {
		for (size_t i = 0; i < f.rows.len; i++) {
			const double *values = f.values.at + i * r->paths.len;
			/* A growth that the machine's speed explains does not count. */
			const bool grew = grew_past_threshold(r, f.rows.at[i], c) &&
			    growth_of(r, values) >= threshold * (1 - 1e-9);

			if (grew && (j->verdict == VERDICT_INCONCLUSIVE || is_significant(p[i], c)))
				add_finding(j, r, f.rows.at[i], p[i], effect_of(r, values));
		}
		if (j->findings.len > 0)
			break;
	}
	if (j->verdict == VERDICT_INCONCLUSIVE)
		j->runs_needed = advise_runs(j, r, alpha / (double)f.rows.len);
	free(p);
	free(f.rows.at);
	free(f.values.at);
}

static int
by_growth(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;
	const int order = a->whole != b->whole
	    ? ORDER(a->whole, b->whole)
	    : count_compare(count_minus(b->mean[AFTER], b->mean[BEFORE]),
		  count_minus(a->mean[AFTER], a->mean[BEFORE]));

	return order != 0 ? order : text_compare(a->key, b->key);
}

void
judge(struct judgement *j, const struct runs *r, const struct criteria *c)
{
	if (!c->exact)
		check_run_counts(r, c);
	for (size_t row = 0; row <= r->functions; row++) {
		if (!grew_past_threshold(r, row, c))
			continue;
		if (!c->exact) {
			test_family(j, r, c);
			break;
		}
		j->verdict = VERDICT_REGRESSION;
		add_finding(j, r, row, 0, HUGE_VAL);
	}
	VEC_SORT(j->findings, by_growth);
}

void
judge_trace(struct judgement *j, struct runs *r)
{
	const long double factors[] = { -1.0L / r->n[BEFORE], 1.0L / r->n[AFTER] };
	const size_t n = MIN(j->findings.len, FINDINGS_SHOWN);
	struct call_tree tree = { 0 };

	if (n == 0 || j->findings.at[0].whole)
		return;
	bool *marked = mem_zeroed(r->functions + 1, sizeof(*marked));
	for (size_t i = 0; i < n; i++)
		marked[j->findings.at[i].row] = true;
	runs_tree(r, marked, &tree);
	for (size_t i = 0; i < n; i++)
		if (!j->findings.at[i].whole)
			j->findings.at[i].trail = call_path_find(
			    &tree, &r->pairing.spellings, (uint32_t)j->findings.at[i].row, factors);
	tree_free(&tree);
	free(marked);
}
