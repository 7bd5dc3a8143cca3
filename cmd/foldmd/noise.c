/*
 * A change is real if it is several times its standard error. That is the larger of two: what
 * sampling alone gives, and what the spread between runs does. This only sifts a report; the gate
 * has the test that can fail a build.
 */
#include "cmd/foldmd/noise.h"

#include <math.h>

#include "cmd/foldmd/pace.h"
#include "cmd/foldmd/sampling.h"
#include "common/base/arithmetic.h"
#include "common/pair/run_weights.h"

/* A change under this part of the larger total is too small to matter. */
enum { LEAST_DIVISOR = 200 };
/* With this many runs on each side, the spread shows how much the machine's speed varies. */
enum { RUNS_ENOUGH = 3 };
/* With this many, two sides that do not overlap seldom come by chance, however wide each is. */
enum { RUNS_TO_RANK = 5 };
/* The standard errors that a change of the total must reach. */
#define ERRORS_FOR_TOTAL 2.0
/* With few runs, allow each sampled weight this much more error, for the JIT and the caches. */
#define UNSEEN_SPREAD 0.05

static size_t
count_runs(const struct noise *n)
{
	return n->runs[BEFORE] + n->runs[AFTER];
}

static bool
has_enough_runs(const struct noise *n)
{
	return MIN(n->runs[BEFORE], n->runs[AFTER]) >= RUNS_ENOUGH;
}

static double
sampling_variance(const struct noise *n, const double *means)
{
	double variance = 0;

	for (size_t side = 0; side < COLUMNS; side++) {
		const double unseen =
		    n->sample[side] > 0 && !has_enough_runs(n) ? UNSEEN_SPREAD * means[side] : 0;

		/* A side that drew no sample might have drawn one. */
		variance += n->sample[side] * MAX(means[side], n->sample[side]) + unseen * unseen;
	}
	return variance;
}

/* The smaller a change, the more functions could show it by chance: 2.7 for a tenth of the total.
 */
static double
errors_needed(const struct noise *n, const struct count *means)
{
	const double rivals =
	    (double)(count_real(n->least) * LEAST_DIVISOR / count_real(heaviness(means)));

	return MAX(1.5 + log(rivals) / 2, ERRORS_FOR_TOTAL);
}

/* Returns 1 or -1 if weights, one for each run, clearly grew or shrank, and otherwise 0. */
static int
direction(const struct noise *n, const struct count *weights, double errors, bool at_equal_pace)
{
	double means[COLUMNS] = { 0 }, squares = 0;
	double lowest[] = { HUGE_VAL, HUGE_VAL }, highest[] = { 0, 0 };

	for (int pass = 0; pass < 2; pass++) {
		for (size_t run = 0; run < count_runs(n); run++) {
			const size_t side = run >= n->runs[BEFORE];
			const double w =
			    (double)count_real(weights[run]) / (at_equal_pace ? n->pace[run] : 1);

			if (pass == 0)
				means[side] += w / (double)n->runs[side];
			else
				squares += (w - means[side]) * (w - means[side]);
			lowest[side] = MIN(lowest[side], w);
			highest[side] = MAX(highest[side], w);
		}
	}
	const bool apart = MIN(n->runs[BEFORE], n->runs[AFTER]) >= RUNS_TO_RANK &&
	    (lowest[AFTER] > highest[BEFORE] || lowest[BEFORE] > highest[AFTER]);
	const double freedom = (double)(count_runs(n) - COLUMNS);
	const double spread =
	    squares / MAX(freedom, 1) * (1 / (double)n->runs[BEFORE] + 1 / (double)n->runs[AFTER]);
	/* The first term of Student's t, since few runs give only a rough idea of the spread. */
	const double student = 1 + (errors * errors + 1) / (4 * MAX(freedom, 4));
	const double error =
	    MAX(apart ? 0 : student * sqrt(spread), sqrt(sampling_variance(n, means)));

	return fabs(means[AFTER] - means[BEFORE]) >= errors * error
	    ? ORDER(means[AFTER], means[BEFORE])
	    : 0;
}

static bool
is_too_small(const struct noise *n, const struct count *means)
{
	return count_is_zero(heaviness(means)) || count_compare(heaviness(means), n->least) < 0;
}

/* With few runs a change must show both as measured and at an equal pace; with enough, in either.
 */
static enum verdict
judge(const struct noise *n, const struct count *means, const struct count *by_run)
{
	const int sign = count_compare(means[AFTER], means[BEFORE]);

	if (is_too_small(n, means))
		return CHANGE_TOO_SMALL;
	if (!noise_has_spread(n) && !noise_has_samples(n))
		return CHANGE_REAL;
	const double errors = errors_needed(n, means);
	const int votes = (direction(n, by_run, errors, false) == sign) +
	    (direction(n, by_run, errors, true) == sign);

	return votes >= (has_enough_runs(n) ? 1 : 2) ? CHANGE_REAL : CHANGE_NOISE;
}

/* Without several runs there is no table of them: the two columns are the runs. */
static const struct count *
runs_of(const struct noise *n, const struct count *table, size_t key, const struct count *means)
{
	return table != NULL ? table + key * count_runs(n) : means;
}

static uint8_t *
judge_all(const struct noise *n, const struct tally *t, const struct count *table, bool by_total)
{
	uint8_t *verdicts = mem_zeroed(t->len, sizeof(*verdicts));

	for (size_t key = 0; key < t->len; key++) {
		const struct count *means = by_total ? t->at[key].total : t->at[key].self;

		verdicts[key] = (uint8_t)judge(n, means, runs_of(n, table, key, means));
	}
	return verdicts;
}

/* Returns the profile's frame for each of the comparison's names, or NONE where it has none. */
static uint32_t *
frames_of_names(const struct profile *p, const struct comparison *c)
{
	uint32_t *frames = array_ids(intern_count(&c->names));

	for (uint32_t name = 0; name < intern_count(&c->names); name++)
		frames[name] = intern_find(&p->splitter.frames, intern_text(&c->names, name));
	return frames;
}

static struct run_weights
weigh_functions(const struct profile *p, const struct comparison *c)
{
	uint32_t *keys = frames_of_names(p, c);

	/* A name that is in no stack can go under any key. */
	for (uint32_t name = 0; name < intern_count(&c->names); name++)
		keys[name] = keys[name] != NONE ? p->grouping.key_of_frame.at[keys[name]] : 0;
	const struct run_weights weights = run_weights_of(c, keys, intern_count(&p->grouping.keys));

	free(keys);
	return weights;
}

/* Returns the self weight of each file or package in each run. */
static struct count *
weigh_owners(const struct profile *p, const struct comparison *c, enum view view)
{
	struct count *table =
	    mem_zeroed(intern_count(profile_keys(p, view)), c->runs.len * sizeof(*table));
	uint32_t *frames = frames_of_names(p, c), *answerable = array_ids(c->tree.nodes.len);

	for (uint32_t node = 0; node < c->tree.nodes.len; node++) {
		const uint32_t parent = tree_parent(&c->tree, node);

		answerable[node] = owners_answerable(&p->owners, frames[tree_label(&c->tree, node)],
		    parent != NONE ? answerable[parent] : NONE);
	}
	for (size_t run = 0; run < c->runs.len; run++) {
		for (size_t i = 0; i < c->runs.at[run].len; i++) {
			const struct run_line *line = &c->runs.at[run].at[i];
			const struct owner *owner = &p->owners.of_frame[answerable[line->node]];
			const size_t key = view == VIEW_FILES ? owner->file : owner->package;

			table[key * c->runs.len + run] =
			    count_plus(table[key * c->runs.len + run], line->weight);
		}
	}
	free(frames);
	free(answerable);
	return table;
}

static enum verdict
judge_whole(const struct noise *n, const struct comparison *c)
{
	struct count *totals = mem_zeroed(c->runs.len, sizeof(*totals));
	/* A run's length is not a matter of sampling. */
	const struct noise spread = { .runs = { n->runs[BEFORE], n->runs[AFTER] } };

	for (size_t run = 0; run < c->runs.len; run++)
		totals[run] = c->runs.at[run].total;
	const bool real = direction(&spread, totals, ERRORS_FOR_TOTAL, false) != 0;

	free(totals);
	return real ? CHANGE_REAL : CHANGE_NOISE;
}

struct noise
noise_measure(
    const struct profile *p, const struct comparison *c, const struct header *h, bool want_all)
{
	struct noise n = { .runs = { 1, 1 }, .of_whole = CHANGE_REAL };
	struct run_weights functions = { 0 };

	if (!want_all) {
		n.least = count_divide(count_max(p->total[BEFORE], p->total[AFTER]), LEAST_DIVISOR);
		for (size_t side = 0; side < COLUMNS; side++) {
			n.runs[side] = MAX(c->n[side], 1);
			n.sample[side] = sampling_weight(h, side, p->total[side], n.runs[side]);
		}
		if (!noise_has_samples(&n))
			n.sample_is_guess = sampling_guess(c, n.sample);
	}
	if (noise_has_spread(&n)) {
		functions = weigh_functions(p, c);
		n.of_whole = judge_whole(&n, c);
	}
	n.pace = pace_find(c);
	n.of_self[VIEW_FUNCTIONS] =
	    judge_all(&n, &p->tallies[VIEW_FUNCTIONS], functions.self, false);
	n.of_total = judge_all(&n, &p->tallies[VIEW_FUNCTIONS], functions.total, true);
	for (enum view view = VIEW_FILES; view < VIEWS; view++) {
		struct count *table = noise_has_spread(&n) ? weigh_owners(p, c, view) : NULL;

		n.of_self[view] = judge_all(&n, &p->tallies[view], table, false);
		free(table);
	}
	run_weights_free(&functions);
	return n;
}

double
noise_drift(const struct noise *n)
{
	double means[COLUMNS] = { 0 };

	for (size_t run = 0; run < count_runs(n); run++)
		means[run >= n->runs[BEFORE]] +=
		    n->pace[run] / (double)n->runs[run >= n->runs[BEFORE]];
	return noise_has_samples(n) ? means[AFTER] / means[BEFORE] : 1;
}

/* The part is judged as if each side's mean were its one run. */
bool
noise_part_is_real(const struct noise *n, uint32_t key, const struct count *counts)
{
	double pace[] = { 1, noise_drift(n) };
	const struct noise means = { .least = n->least,
		.runs = { 1, 1 },
		.sample = { n->sample[BEFORE], n->sample[AFTER] },
		.pace = pace };

	return judge(&means, counts, counts) == CHANGE_REAL &&
	    (!noise_has_spread(n) || n->of_total[key] == CHANGE_REAL ||
		n->of_self[VIEW_FUNCTIONS][key] == CHANGE_REAL);
}

void
noise_free(struct noise *n)
{
	free(n->pace);
	for (size_t view = 0; view < VIEWS; view++)
		free(n->of_self[view]);
	free(n->of_total);
}
