#include "common/compare/changes.h"

#include <math.h>

#include "common/compare/analysis.h"
#include "common/compare/pace.h"

enum { RUNS_ADVISED_MAX = 1000 };
/* The runs suggest a growth whose p is within this of alpha. */
#define SUGGESTION_MARGIN 0.1
/* A total that grew by this percentage is never ok. */
#define LARGE_GROWTH count_of(20)
/* A function carries the total's growth if it has this much of it. */
#define CARRIED_MIN 0.2
/* Without the test, smaller changes can be shown, since none will fail a build. */
#define THRESHOLD_WITHOUT_TEST ((struct count){ 0, COUNT_ONE / 2 })
/* Totals are equal, though too few to show their spread, if within this factor. */
#define FEW_TOTALS_EQUAL 1.01

static struct findings
find_confirmed(const struct analysis *t, size_t heavier)
{
	return analysis_find(t, heavier, (struct bar){ t->alpha, HUGE_VAL });
}

static struct result
result_of_whole(const struct analysis *t, size_t heavier)
{
	const struct changes *ch = t->changes;
	const double change = heavier == AFTER ? ch->total.change : -ch->total.change;

	/* Where CPU time is judged, the profile has only to lean the same way. */
	if (ch->total.is_cpu_time ? 100 * change < count_real(ch->criteria.threshold) ||
		    count_compare(ch->whole[heavier], ch->whole[!heavier]) <= 0
				  : !analysis_differ(t, ch->whole, heavier))
		return (struct result){ 1, 0 };
	return ch->method == METHOD_TEST ? ch->total.heavier[heavier] : (struct result){ 0, 0 };
}

static void
add_whole(const struct analysis *t)
{
	struct changes *ch = t->changes;

	VEC_PUSH(ch->grown,
	    (struct finding){ .key = TEXT(CHANGES_WHOLE),
		.label = NONE,
		.node = NONE,
		.quantity = TOTAL,
		.mean = { ch->whole[BEFORE], ch->whole[AFTER] },
		.result = result_of_whole(t, AFTER),
		.is_confirmed = ch->of_whole > 0 });
}

/* Whether the totals of all runs are much closer together than the largest change is large. */
static bool
has_fixed_length(const struct profile *p, const struct changes *ch)
{
	const struct findings *found = ch->grown.len > 0 ? &ch->grown : &ch->fallen;
	double lowest = HUGE_VAL, highest = 0;

	for (size_t run = 0; run < p->runs.len; run++) {
		lowest = MIN(lowest, count_real(p->runs.at[run].total));
		highest = MAX(highest, count_real(p->runs.at[run].total));
	}
	if (ch->method == METHOD_SAMPLING && highest > lowest * FEW_TOTALS_EQUAL)
		return false;
	return ch->method != METHOD_EXACT && ch->of_whole <= 0 && found->len > 0 &&
	    highest - lowest < count_real(heaviness(found->at[0].mean)) / 4;
}

/*
 * In recordings of fixed length one part crowds out another, which the pace would hide. A growth
 * is then not confirmed, unless it also showed against the pace of the rest of the program.
 */
static void
find_both_parts(struct analysis *t)
{
	struct changes *ch = t->changes;

	pace_forget(t->comparison);
	analysis_test(t);
	free(ch->fallen.at);
	ch->fallen = find_confirmed(t, BEFORE);
	if (ch->grown.len > 0 && (t->comparison->has_pace || ch->fallen.len == 0))
		return;
	free(ch->grown.at);
	ch->grown = find_confirmed(t, AFTER);
	for (size_t i = 0; i < ch->grown.len; i++)
		ch->grown.at[i].is_confirmed = false;
}

static double
accounted_for(const struct findings *list)
{
	double sum = 0;

	for (size_t i = 0; i < list->len; i++)
		sum += list->at[i].amount;
	return sum;
}

static bool
any_confirmed(const struct findings *list)
{
	for (size_t i = 0; i < list->len; i++)
		if (list->at[i].is_confirmed)
			return true;
	return false;
}

/* Adds the functions that clear a lower bar, if they grew more than any that is confirmed. */
static void
add_suspects(const struct analysis *t, struct bar bar)
{
	struct findings *grown = &t->changes->grown, more = analysis_find(t, AFTER, bar);
	const size_t confirmed = grown->len;

	for (struct finding *f = more.at; f < VEC_END(more); f++) {
		bool is_news = true;

		for (size_t i = 0; i < confirmed; i++)
			is_news &= grown->at[i].label != f->label &&
			    (grown->at[i].is_side_effect || grown->at[i].amount < f->amount);
		f->is_confirmed = false;
		if (is_news)
			VEC_PUSH(*grown, *f);
	}
	VEC_SORT(*grown, findings_compare);
	free(more.at);
}

/* Whether the runs at least suggest that the total grew. Its p is two-sided, so twice as large. */
static bool
suggests_whole(const struct analysis *t)
{
	const struct changes *ch = t->changes;
	const double p = MIN(2 * (t->alpha + SUGGESTION_MARGIN), (1 + t->alpha) / 2);

	if (evidence_confirms(result_of_whole(t, AFTER), p))
		return true;
	return ch->method == METHOD_TEST && analysis_differ(t, ch->whole, AFTER) &&
	    (ch->total.low > 0 ||
		!count_under_percent(heaviness(ch->whole), LARGE_GROWTH, ch->whole[BEFORE]));
}

/* Completes the growth with what is not confirmed, and with the whole. */
static void
explain(const struct analysis *t)
{
	struct changes *ch = t->changes;
	const double growth = amounts_growth(amounts_of(ch->whole));
	const bool whole_grew = suggests_whole(t);

	if (ch->method == METHOD_TEST)
		add_suspects(t,
		    (struct bar){ MIN(t->alpha + SUGGESTION_MARGIN, (1 + t->alpha) / 2),
			whole_grew ? CARRIED_MIN * growth : HUGE_VAL });
	if (!whole_grew)
		return;
	const double named = accounted_for(&ch->grown),
		     even = (pace_drift(t->comparison) - 1) * count_real(ch->whole[BEFORE]);

	ch->grew_alike = named == 0 || (named < growth / 2 && even >= growth / 2);
	if (ch->of_whole > 0 || !any_confirmed(&ch->grown))
		add_whole(t);
}

static enum verdict
give_verdict(const struct changes *ch)
{
	if (ch->method != METHOD_TEST && !ch->criteria.exact)
		return VERDICT_NONE;
	if (any_confirmed(&ch->grown))
		return VERDICT_REGRESSION;
	return ch->grown.len > 0 || ch->fixed_length ? VERDICT_INCONCLUSIVE : VERDICT_OK;
}

static size_t
advise_runs(const struct analysis *t)
{
	const size_t *n = t->comparison->profile->n;
	double effect = 0;

	for (size_t i = 0; i < t->changes->grown.len; i++)
		effect = MAX(effect, t->changes->grown.at[i].result.effect);
	const double runs = evidence_runs_needed(&t->evidence, effect, t->alpha);

	return runs > RUNS_ADVISED_MAX ? 0 : MAX((size_t)runs, MIN(n[BEFORE], n[AFTER]) + 2);
}

static void
judge(struct analysis *t)
{
	struct changes *ch = t->changes;

	ch->of_whole = evidence_confirms(result_of_whole(t, AFTER), t->alpha) -
	    evidence_confirms(result_of_whole(t, BEFORE), t->alpha);
	analysis_test(t);
	ch->grown = find_confirmed(t, AFTER);
	ch->fallen = find_confirmed(t, BEFORE);
	ch->fixed_length = has_fixed_length(t->comparison->profile, ch);
	if (ch->fixed_length)
		find_both_parts(t);
	else
		explain(t);
	ch->verdict = give_verdict(ch);
	if (ch->verdict == VERDICT_INCONCLUSIVE)
		ch->runs_needed = advise_runs(t);
	ch->of_key = mem_zeroed(t->lineage.labels, sizeof(*ch->of_key));
	for (uint32_t key = 0; key < t->lineage.labels; key++)
		ch->of_key[key] = analysis_change(t, key);
}

static void
choose_method(struct changes *ch, struct comparison *c)
{
	if (!ch->criteria.exact &&
	    evidence_is_possible(c->profile->n, count_real(ch->criteria.alpha)))
		ch->method = METHOD_TEST;
	else if (!ch->criteria.exact && sampling_complete(&c->sampling, c->profile))
		ch->method = METHOD_SAMPLING;
	else
		pace_forget(c);
	if (ch->method != METHOD_TEST && !ch->criteria.exact && !ch->criteria.has_threshold)
		ch->criteria.threshold = THRESHOLD_WITHOUT_TEST;
	ch->least = count_real(ch->criteria.threshold) / 100 * count_real(c->with_ignored[BEFORE]);
}

static void
judge_total(struct changes *ch, const struct comparison *c)
{
	const double base = count_real(ch->whole[BEFORE]),
		     least = base > 0 ? ch->least / base : HUGE_VAL;

	ch->total = (struct total){ .low = -HUGE_VAL, .high = HUGE_VAL };
	if (ch->method == METHOD_TEST)
		ch->total = total_judge(c, HANDICAP * least, count_real(ch->criteria.alpha));
	/* Past a doubling, the figure says nothing. */
	ch->detectable =
	    ch->total.detectable <= 1 ? 100 * MAX(ch->total.detectable, least) : HUGE_VAL;
}

struct changes
changes_find(struct comparison *c, const struct grouping *keys, struct criteria criteria)
{
	struct profile *p = c->profile;
	struct changes ch = {
		.comparison = c, .criteria = criteria, .whole = { p->sums[BEFORE], p->sums[AFTER] }
	};

	profile_means(p, ch.whole);
	choose_method(&ch, c);
	judge_total(&ch, c);
	grouping_relabel(keys, p);
	struct analysis t = analysis_start(c, &keys->keys, &ch);

	judge(&t);
	analysis_free(&t);
	return ch;
}

int
changes_of_part(const struct changes *ch, uint32_t key, const struct count *means)
{
	const int sign = count_compare(means[AFTER], means[BEFORE]);

	return (ch->of_key[key].self == sign || ch->of_key[key].total == sign) &&
		count_real(heaviness(means)) >= ch->least / 4
	    ? sign
	    : 0;
}

void
changes_free(struct changes *ch)
{
	tally_free(&ch->means);
	free(ch->of_key);
	free(ch->grown.at);
	free(ch->fallen.at);
}
