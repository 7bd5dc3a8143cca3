#include "common/compare/changes.h"

#include <math.h>

#include "common/compare/growth.h"

enum { RUNS_ADVISED_MAX = 1000 };
/* The runs suggest a growth whose p is within this of alpha. */
#define SUGGESTION_MARGIN 0.1
/* Without the test, smaller changes can be shown, since none will fail a build. */
#define THRESHOLD_WITHOUT_TEST ((struct count){ 0, COUNT_ONE / 2 })
/* Past this percentage, the smallest slowdown that could have been shown says nothing. */
#define DETECTABLE_MAX 100
#define FEW_TOTALS_EQUAL 1.01
#define ROUNDING 1e-9

struct trial {
	struct comparison *comparison;
	const struct intern *keys;
	struct changes *changes;
	struct count base_total;
	double least, alpha;
	struct lineage lineage;
	struct amounts *self;             /* By node, in a mean run at an equal pace. */
	struct quantities *means;         /* By key, likewise. */
	struct evidence heavier[COLUMNS]; /* For each side being the heavier. */
};

/* Sets the exact means of each key, and of the whole. */
static void
weigh_exactly(const struct comparison *c, struct changes *ch, size_t keys)
{
	struct tally tally = { 0 };
	struct count self[COLUMNS];

	for (struct tree_cursor at = tree_start(&c->profile->tree); at.node != NONE;
	     tree_next(&c->profile->tree, &at)) {
		const uint32_t node = at.node, depth = at.depth;

		tree_self(&c->profile->tree, node, self);
		tally_pop_to(&tally, depth, ch->whole);
		tally_push(&tally, tree_label(&c->profile->tree, node), depth, ch->whole);
		tally_add_self(&tally, tree_label(&c->profile->tree, node), self);
		counts_add(ch->whole, self);
	}
	tally_pop_to(&tally, 0, ch->whole);
	profile_means(c->profile, ch->whole);
	ch->of_key = mem_zeroed(keys, sizeof(*ch->of_key));
	VEC_EXTEND(tally, keys);
	for (size_t key = 0; key < keys; key++) {
		profile_means(c->profile, tally.at[key].self);
		profile_means(c->profile, tally.at[key].total);
	}
	ch->means = tally;
}

/* Sets the trial's weights, from the runs at their paces. */
static void
weigh_at_pace(const struct trial *t)
{
	const struct comparison *c = t->comparison;
	struct amounts *total = mem_zeroed(c->profile->tree.nodes.len, sizeof(*total));

	memset(t->self, 0, c->profile->tree.nodes.len * sizeof(*t->self));
	for (size_t run = 0; run < c->profile->runs.len; run++) {
		const struct run *r = &c->profile->runs.at[run];
		const size_t side = c->profile->runs.at[run].side;

		for (size_t i = 0; i < r->len; i++)
			t->self[r->at[i].node].of[side] += count_real(r->at[i].weight) /
			    (c->paces[r - c->profile->runs.at] * (double)c->profile->n[side]);
	}
	lineage_weigh(&t->lineage, t->self, total, t->means);
	free(total);
}

static struct result
without_test(const struct trial *t, struct amounts means, size_t heavier)
{
	const struct changes *ch = t->changes;
	const double whole = count_real(count_max(ch->whole[BEFORE], ch->whole[AFTER]));
	const bool real = ch->method == METHOD_EXACT ||
	    (ch->method == METHOD_SAMPLING && means.of[heavier] > means.of[!heavier] &&
		sampling_is_beyond_error(&ch->sampling, means, whole));

	return (struct result){ real ? 0 : 1, 0 };
}

static struct amounts
amounts_of(const struct count *counts)
{
	return (struct amounts){ { count_real(counts[BEFORE]), count_real(counts[AFTER]) } };
}

static void
gather(struct trial *t)
{
	weigh_at_pace(t);
	for (size_t side = 0; side < COLUMNS; side++) {
		for (size_t key = 0; key < t->lineage.labels; key++)
			for (size_t q = 0; q < QUANTITIES; q++)
				t->heavier[side].of_label[key].of[q] =
				    without_test(t, t->means[key].of[q], side);
		t->heavier[side].whole = without_test(t, amounts_of(t->changes->whole), side);
	}
	if (t->changes->method == METHOD_TEST)
		evidence_gather(&(const struct evidence_query){ t->comparison, &t->lineage,
				    t->means, t->least * (1 - ROUNDING), t->alpha },
		    t->heavier);
}

/* Whether one side is the heavier by the threshold, as it was measured and not only at a pace. */
static bool
differ(const struct trial *t, const struct count *means, size_t heavier)
{
	const struct changes *ch = t->changes;

	return count_compare(means[heavier], means[!heavier]) > 0 &&
	    !count_under_percent(heaviness(means), ch->criteria.threshold, t->base_total) &&
	    (ch->method == METHOD_TEST || without_test(t, amounts_of(means), heavier).p == 0);
}

/* Returns the kinds of growth that a key may be named for. */
static uint8_t
admit(const struct trial *t, uint32_t key, size_t heavier, double p)
{
	const struct results *r = &t->heavier[heavier].of_label[key];
	const struct weights *w = &t->changes->means.at[key];
	const bool total = differ(t, w->total, heavier);

	return (evidence_confirms(r->of[OWN], p) && (total || differ(t, w->self, heavier))
		       ? GROWTH_OWN
		       : 0) |
	    (evidence_confirms(r->of[TOTAL], p) && total ? GROWTH_CALLS | GROWTH_NEW : 0);
}

static struct finding
finding_of(const struct trial *t, const struct growth *g, size_t heavier)
{
	const struct weights *w = &t->changes->means.at[g->label];
	const bool is_self = g->kind == GROWTH_OWN && differ(t, w->self, heavier);
	const struct count *mean = is_self ? w->self : w->total;

	return (struct finding){ g->key, g->label, g->node, is_self, g->kind == GROWTH_NEW,
		{ mean[BEFORE], mean[AFTER] },
		t->heavier[heavier].of_label[g->label].of[g->kind == GROWTH_OWN ? OWN : TOTAL] };
}

static bool
whole_differs(const struct trial *t, size_t heavier, double p)
{
	return evidence_confirms(t->heavier[heavier].whole, p) &&
	    differ(t, t->changes->whole, heavier);
}

static struct findings
find(const struct trial *t, size_t heavier, double p)
{
	const struct count *whole = t->changes->whole;
	uint8_t *kinds = mem_zeroed(t->lineage.labels, sizeof(*kinds)), any = 0;
	struct findings found = { 0 };
	struct growths growths = { 0 };

	for (uint32_t key = 0; key < t->lineage.labels; key++)
		any |= kinds[key] = admit(t, key, heavier, p);
	if (any != 0)
		growths = growth_find(&(const struct growth_query){
		    &t->lineage, t->keys, t->self, kinds, t->least, heavier });
	for (size_t i = 0; i < growths.len; i++)
		VEC_PUSH(found, finding_of(t, &growths.at[i], heavier));
	if (whole_differs(t, heavier, p))
		VEC_PUSH(found,
		    (struct finding){ TEXT(CHANGES_WHOLE), NONE, NONE, false, false,
			{ whole[BEFORE], whole[AFTER] }, t->heavier[heavier].whole });
	free(growths.at);
	free(kinds);
	return found;
}

static int8_t
direction(const struct trial *t, uint32_t key, enum quantity q, const struct count *means)
{
	const size_t heavier = count_compare(means[AFTER], means[BEFORE]) > 0 ? AFTER : BEFORE;
	const struct results *r = &t->heavier[heavier].of_label[key];

	/* What a function gained or lost by itself is real in its total too, if it shows there. */
	if (!differ(t, means, heavier) ||
	    !(evidence_confirms(r->of[q], t->alpha) || evidence_confirms(r->of[OWN], t->alpha)))
		return 0;
	return heavier == AFTER ? 1 : -1;
}

/* Whether the totals of all runs are much closer together than the largest change is large. */
static bool
has_fixed_length(const struct comparison *c, const struct changes *ch)
{
	const struct findings *found = ch->grown.len > 0 ? &ch->grown : &ch->fallen;
	double lowest = HUGE_VAL, highest = 0;

	for (size_t run = 0; run < c->profile->runs.len; run++) {
		lowest = MIN(lowest, count_real(c->profile->runs.at[run].total));
		highest = MAX(highest, count_real(c->profile->runs.at[run].total));
	}
	/* A few totals can be close by chance. */
	if (ch->method == METHOD_SAMPLING && highest > lowest * FEW_TOTALS_EQUAL)
		return false;
	return ch->method != METHOD_EXACT && found->len > 0 &&
	    highest - lowest < count_real(heaviness(found->at[0].mean)) / 4;
}

static size_t
advise_runs(const struct trial *t)
{
	const size_t *n = t->comparison->profile->n;
	double effect = 0;

	for (size_t i = 0; i < t->changes->suspected.len; i++)
		effect = MAX(effect, t->changes->suspected.at[i].result.effect);
	const double runs = evidence_runs_needed(&t->heavier[AFTER], effect, t->alpha);

	return runs > RUNS_ADVISED_MAX ? 0 : MAX((size_t)runs, MIN(n[BEFORE], n[AFTER]) + 2);
}

/*
 * In recordings of fixed length one part crowds out another, which the pace would hide. A growth
 * is then only suspected, unless it also showed against the pace of the rest of the program.
 */
static void
find_both_parts(struct trial *t)
{
	struct changes *ch = t->changes;

	for (size_t run = 0; run < t->comparison->profile->runs.len; run++)
		t->comparison->paces[run] = 1;
	gather(t);
	free(ch->fallen.at);
	ch->fallen = find(t, BEFORE, t->alpha);
	if (ch->grown.len == 0 || (!t->comparison->has_pace && ch->fallen.len > 0)) {
		VEC_FREE(ch->grown);
		ch->suspected = find(t, AFTER, t->alpha);
	}
}

static void
judge(struct trial *t)
{
	struct changes *ch = t->changes;

	gather(t);
	ch->grown = find(t, AFTER, t->alpha);
	ch->fallen = find(t, BEFORE, t->alpha);
	ch->fixed_length = has_fixed_length(t->comparison, ch);
	if (ch->fixed_length) {
		find_both_parts(t);
	} else if (ch->grown.len == 0 && ch->method == METHOD_TEST) {
		ch->suspected =
		    find(t, AFTER, MIN(t->alpha + SUGGESTION_MARGIN, (1 + t->alpha) / 2));
		ch->runs_needed = advise_runs(t);
	}
	for (uint32_t key = 0; key < t->lineage.labels; key++) {
		ch->of_key[key].self = direction(t, key, SELF, ch->means.at[key].self);
		ch->of_key[key].total = direction(t, key, TOTAL, ch->means.at[key].total);
	}
	ch->of_whole = whole_differs(t, AFTER, t->alpha) - whole_differs(t, BEFORE, t->alpha);
	ch->detectable = count_is_zero(ch->whole[BEFORE])
	    ? HUGE_VAL
	    : 100 * MAX(t->heavier[AFTER].detectable, t->least) / count_real(ch->whole[BEFORE]);
}

static void
choose_method(struct changes *ch, struct comparison *c)
{
	ch->sampling = sampling_of(c, c->profile->header);
	if (!ch->criteria.exact &&
	    evidence_is_possible(c->profile->n, count_real(ch->criteria.alpha))) {
		ch->method = METHOD_TEST;
	} else if (!ch->criteria.exact) {
		ch->criteria.threshold = THRESHOLD_WITHOUT_TEST;
		if (ch->sampling.sample.of[BEFORE] > 0 || ch->sampling.sample.of[AFTER] > 0)
			ch->method = METHOD_SAMPLING;
	}
	for (size_t run = 0; run < c->profile->runs.len && ch->method == METHOD_EXACT; run++)
		c->paces[run] = 1;
}

struct changes
changes_find(struct comparison *c, const struct grouping *keys, struct criteria criteria)
{
	struct changes ch = { .criteria = criteria };
	struct trial t = { .comparison = c, .keys = &keys->keys, .changes = &ch };

	choose_method(&ch, c);
	grouping_relabel(keys, c->profile);
	t.base_total = c->with_ignored[BEFORE];
	t.least = ch.least = count_real(ch.criteria.threshold) / 100 * count_real(t.base_total);
	t.alpha = count_real(criteria.alpha);
	t.lineage = lineage_of(&c->profile->tree, intern_count(t.keys));
	t.self = mem_zeroed(c->profile->tree.nodes.len, sizeof(*t.self));
	t.means = mem_zeroed(t.lineage.labels, sizeof(*t.means));
	for (size_t side = 0; side < COLUMNS; side++)
		t.heavier[side].of_label = mem_zeroed(t.lineage.labels, sizeof(struct results));
	weigh_exactly(c, &ch, t.lineage.labels);
	judge(&t);
	lineage_free(&t.lineage);
	free(t.self);
	free(t.means);
	free(t.heavier[BEFORE].of_label);
	free(t.heavier[AFTER].of_label);
	return ch;
}

const struct findings *
changes_named_growth(const struct changes *ch)
{
	return ch->fixed_length && ch->grown.len == 0 ? &ch->suspected : &ch->grown;
}

const struct finding *
changes_unconfirmed(const struct changes *ch)
{
	const struct finding *first = ch->suspected.at;

	return !ch->fixed_length && ch->suspected.len > 0 && first->label != NONE ? first : NULL;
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
changes_add_reach(struct buf *out, const struct changes *ch)
{
	if (ch->detectable > DETECTABLE_MAX)
		buf_add_string(out,
		    "These runs are too few, or vary too much, to show a slowdown of the whole program.");
	else
		buf_printf(out,
		    "The smallest even slowdown that these runs could have shown is about %.*f%%.",
		    ch->detectable < 10, ch->detectable);
}

void
changes_add_fixed_length(struct buf *out, const struct changes *ch,
    void (*add_key)(struct buf *out, const void *context, uint32_t key), const void *context)
{
	const struct findings *parts[] = { changes_named_growth(ch), &ch->fallen };

	buf_add_string(out, "The totals are equal, as in recordings of fixed length: ");
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (parts[i]->len > 0 && parts[i]->at[0].label != NONE)
			add_key(out, context, parts[i]->at[0].label);
		else
			buf_add_string(out, "the rest");
		buf_add_string(out, i == 0 ? " grew as " : " fell, and either may be the cause.");
	}
}

void
changes_free(struct changes *ch)
{
	tally_free(&ch->means);
	free(ch->of_key);
	free(ch->grown.at);
	free(ch->fallen.at);
	free(ch->suspected.at);
}
