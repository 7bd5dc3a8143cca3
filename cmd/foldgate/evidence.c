#include "cmd/foldgate/evidence.h"

#include <math.h>

#include "cmd/foldgate/permute.h"
#include "cmd/foldgate/series.h"
#include "cmd/foldgate/speed.h"

/* How far an effect must clear the bar to be found four times in five, in standard errors. */
#define POWER_MARGIN 0.84
/*
 * A growth must stand clear of this part of the threshold, not just of 0. Most false alarms are
 * small functions that cross the threshold by a hair.
 */
#define HANDICAP (1.0 / 3)
#define ROUNDING 1e-9

struct row {
	struct result *result;
	bool grew;
};

/* The quantities that are tested together. */
struct family {
	const struct runs *runs;
	const double *slowness;
	double least;
	VEC(struct row) rows;
	VEC(double) values; /* By row, then by run. */
	double *scratch;
};

static struct evidence
uniform_evidence(const struct runs *r, double p)
{
	const size_t labels = intern_count(&r->comparison.names);
	const struct result each = { p, 0 };
	const struct evidence e = { .slowness = mem_zeroed(r->count, sizeof(*e.slowness)),
		.functions = mem_zeroed(labels, sizeof(*e.functions)),
		.whole = each };

	for (size_t run = 0; run < r->count; run++)
		e.slowness[run] = 1;
	for (size_t label = 0; label < labels; label++)
		e.functions[label] = (struct function_results){ each, each };
	return e;
}

struct evidence
evidence_of_exact_counts(const struct runs *r)
{
	return uniform_evidence(r, 0);
}

static int
by_size(const void *a, const void *b)
{
	return ORDER(*(const double *)a, *(const double *)b);
}

static double
growth_of(const struct family *f, const double *values)
{
	return amounts_growth(series_means(values, f->runs->comparison.n));
}

/*
 * Divides the weights by the machine's slowness, and returns their growth then. One that no split
 * of the runs could take past the threshold would only raise the bar for the others, so is left
 * out; that does not look at which runs are new. A growth past the most does not count.
 */
static double
add_row(struct family *f, const double *weights, struct result *result, double most)
{
	const size_t runs = f->runs->count, start = f->values.len;
	double sum = 0;

	for (size_t run = 0; run < runs; run++) {
		VEC_PUSH(f->values, weights[run] / f->slowness[run]);
		sum += f->scratch[run] = VEC_LAST(f->values);
	}
	const double growth = growth_of(f, f->values.at + start);

	if (sum >= f->least)
		array_sort(f->scratch, runs, sizeof(*f->scratch), by_size);
	if (sum > 0 && growth_of(f, f->scratch) >= f->least)
		VEC_PUSH(f->rows, (struct row){ result, growth >= f->least && growth <= most });
	else
		f->values.len = start;
	return growth;
}

/* Returns a row for each function, with a cell for each run. */
static double *
own_weights(const struct runs *r)
{
	const struct comparison *c = &r->comparison;
	double *own = mem_zeroed(intern_count(&c->names), r->count * sizeof(*own));

	for (size_t run = 0; run < r->count; run++) {
		for (size_t i = 0; i < c->runs.at[run].len; i++) {
			const struct run_line *line = &c->runs.at[run].at[i];
			const uint32_t keeper = lineage_keeper(&r->lineage, &c->tree, line->node);

			if (keeper != NONE)
				own[keeper * r->count + run] += (double)count_real(line->weight);
		}
	}
	return own;
}

static void
add_functions_and_paths(struct family *f, struct evidence *e, const struct main_paths *paths)
{
	const struct runs *r = f->runs;
	const size_t labels = intern_count(&r->comparison.names);
	double *own = own_weights(r), *total = mem_zeroed(r->count, sizeof(*total));
	double *of_path = mem_zeroed(paths->count, r->count * sizeof(*of_path));
	double *growth = mem_zeroed(labels, sizeof(*growth));

	for (size_t label = 0; label < labels; label++) {
		if ((r->lineage.presence[label] & ONLY_AFTER) == 0)
			continue;
		for (size_t run = 0; run < r->count; run++)
			total[run] = (double)count_real(r->weights.total[label * r->count + run]);
		growth[label] = add_row(f, total, &e->functions[label].total, HUGE_VAL);
		(void)add_row(f, own + label * r->count, &e->functions[label].own, HUGE_VAL);
	}
	/* A path that grew far more than its function took the weight from another path. */
	main_paths_sum(paths, paths->parts, of_path);
	for (size_t i = 1; i < paths->count; i++)
		(void)add_row(f, of_path + i * r->count, &e->functions[paths->labels.at[i]].total,
		    2 * growth[paths->labels.at[i]]);
	free(own);
	free(total);
	free(of_path);
	free(growth);
}

/* The whole is not scaled, and is always tested. It is the last row. */
static void
add_whole(struct family *f, struct result *result)
{
	const size_t start = f->values.len;

	for (size_t run = 0; run < f->runs->count; run++)
		VEC_PUSH(f->values, (double)count_real(f->runs->totals[run]));
	VEC_PUSH(f->rows, (struct row){ result, growth_of(f, f->values.at + start) >= f->least });
}

/*
 * Square roots are tested, since a greater weight also varies more. A chain of callers gives equal
 * rows, of which one is enough.
 */
static struct rivals
find_rivals(const struct family *f, double alpha)
{
	const size_t runs = f->runs->count;
	VEC(double) roots = { 0 };
	struct intern distinct = { 0 };

	for (size_t i = 0; i < f->rows.len; i++) {
		const double *row = f->values.at + i * runs;
		const struct text bytes = { (const char *)row, runs * sizeof(*row) };

		if (intern_add(&distinct, bytes) == roots.len / runs)
			for (size_t run = 0; run < runs; run++)
				VEC_PUSH(roots, sqrt(row[run]));
	}
	const struct rivals rivals =
	    permute_rivals(roots.at, intern_count(&distinct), f->runs->comparison.n, alpha);

	free(roots.at);
	intern_free(&distinct);
	return rivals;
}

static struct result
test_row(const struct family *f, const double *values, const struct rivals *rivals)
{
	const size_t *n = f->runs->comparison.n;

	for (size_t run = 0; run < f->runs->count; run++)
		f->scratch[run] = sqrt(values[run] + (run < n[BEFORE] ? HANDICAP * f->least : 0));
	const double spread = series_spread(f->scratch, n);

	return (struct result){ permute_p(rivals, permute_score(f->scratch, n)),
		spread > 0 ? growth_of(f, f->scratch) / spread : HUGE_VAL };
}

/* The bar is a score. An even slowdown multiplies the spread too, hence the exponential. */
static double
find_detectable(const struct family *f, double bar)
{
	const size_t *n = f->runs->comparison.n, runs = f->runs->count;
	const double *whole = f->values.at + f->values.len - runs;
	const struct amounts means = series_means(whole, n);

	if (bar >= 1)
		return HUGE_VAL;
	const double errors =
	    (bar > 0 ? bar * sqrt((double)(runs - 2) / (1 - bar * bar)) : 0) + POWER_MARGIN;
	const double error = 2 * series_error(whole, n) / (means.of[BEFORE] + means.of[AFTER]);

	return HANDICAP * f->least + means.of[BEFORE] * expm1(errors * error);
}

struct evidence
evidence_gather(const struct runs *r, double least, double alpha)
{
	struct evidence e = uniform_evidence(r, 1);
	struct main_paths paths = main_paths_of(r);
	struct family f = { .runs = r,
		.slowness = e.slowness,
		.least = least * (1 - ROUNDING),
		.scratch = mem_zeroed(r->count, sizeof(*f.scratch)) };

	speed_of_runs(&paths, r->comparison.n, e.slowness);
	add_functions_and_paths(&f, &e, &paths);
	add_whole(&f, &e.whole);
	const struct rivals rivals = find_rivals(&f, alpha);

	for (size_t i = 0; i < f.rows.len; i++) {
		const struct result result = test_row(&f, f.values.at + i * r->count, &rivals);

		if (f.rows.at[i].grew && result.p < f.rows.at[i].result->p)
			*f.rows.at[i].result = result;
	}
	e.tested = f.rows.len;
	e.detectable = find_detectable(&f, permute_bar(&rivals, alpha));
	main_paths_free(&paths);
	free(rivals.at);
	free(f.rows.at);
	free(f.values.at);
	free(f.scratch);
	return e;
}

/* From the normal approximation, with Bonferroni's correction. */
double
evidence_runs_needed(const struct evidence *e, double effect, double alpha)
{
	double bar = 0;

	while (erfc(bar / sqrt(2)) / 2 > alpha / (double)e->tested)
		bar += 0.01;
	return effect > 0 ? ceil(2 * pow((bar + POWER_MARGIN) / effect, 2)) : HUGE_VAL;
}

void
evidence_free(struct evidence *e)
{
	free(e->slowness);
	free(e->functions);
}
