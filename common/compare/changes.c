#include "common/compare/changes.h"

#include <math.h>

#include "common/base/text_order.h"
#include "common/compare/growth.h"
#include "common/compare/pace.h"
#include "common/frame/owner.h"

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
#define ROUNDING 1e-9

/* Where runtimes collect garbage or compile, also in the middle of the program's own stacks. */
#define SIDE_EFFECTS \
	"(program)|wrapSafe |compileFor|v8::internal::Heap::|v8::internal::Compiler::|" \
	"runtime.gc|runtime.bgsweep|runtime.mallocgc|gc_collect|_PyGC_|" \
	"CompileBroker::|WorkerThread::run|GangWorker::run|VMThread::run"

struct trial {
	struct comparison *comparison;
	const struct intern *keys;
	struct changes *changes;
	double alpha;
	struct lineage lineage;
	struct amounts *self;             /* By node, in a mean run at an equal pace. */
	struct quantities *means;         /* By key, likewise. */
	struct amounts *own;              /* By key: its mean own weight, as it was measured. */
	struct evidence heavier[COLUMNS]; /* For each side being the heavier. */
};

/* What a function must show to be named: a p of at most this, or else a growth of this much. */
struct bar {
	double p, amount;
};

/* Sets the means of each key as they were measured, exactly but for the own weights. */
static void
weigh(const struct trial *t)
{
	const struct profile *p = t->comparison->profile;
	struct tally *tally = &t->changes->means;
	struct count self[COLUMNS], running[COLUMNS] = { { 0 } };

	for (struct tree_cursor at = tree_start(&p->tree); at.node != NONE;
	     tree_next(&p->tree, &at)) {
		const uint32_t paired = lineage_paired_label(&t->lineage, at.node);

		tally_pop_to(tally, at.depth, running);
		tally_push(tally, tree_label(&p->tree, at.node), at.depth, running);
		if (p->tree.nodes.at[at.node].end == NONE)
			continue;
		tree_self(&p->tree, at.node, self);
		tally_add_self(tally, tree_label(&p->tree, at.node), self);
		counts_add(running, self);
		for (size_t side = 0; side < COLUMNS && paired != NONE; side++)
			t->own[paired].of[side] += count_real(self[side]) / (double)p->n[side];
	}
	tally_pop_to(tally, 0, running);
	VEC_EXTEND(*tally, t->lineage.labels);
	for (size_t key = 0; key < tally->len; key++) {
		profile_means(p, tally->at[key].self);
		profile_means(p, tally->at[key].total);
	}
}

static void
weigh_at_pace(const struct trial *t)
{
	const struct profile *p = t->comparison->profile;
	struct amounts *total = mem_zeroed(p->tree.nodes.len, sizeof(*total));

	memset(t->self, 0, p->tree.nodes.len * sizeof(*t->self));
	for (size_t run = 0; run < p->runs.len; run++) {
		const struct run *r = &p->runs.at[run];
		const double divisor = t->comparison->paces[run] * (double)p->n[r->side];

		for (size_t i = 0; i < r->len; i++)
			t->self[r->at[i].node].of[r->side] += count_real(r->at[i].weight) / divisor;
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
		sampling_is_beyond_error(&t->comparison->sampling, means, whole));

	return (struct result){ real ? 0 : 1, 0 };
}

static void
gather_evidence(struct trial *t)
{
	weigh_at_pace(t);
	for (size_t side = 0; side < COLUMNS; side++)
		for (size_t key = 0; key < t->lineage.labels; key++)
			for (size_t q = 0; q < QUANTITIES; q++)
				t->heavier[side].of_label[key].of[q] =
				    without_test(t, t->means[key].of[q], side);
	if (t->changes->method == METHOD_TEST)
		evidence_gather(&(const struct evidence_query){ t->comparison, &t->lineage,
				    t->means, t->changes->least * (1 - ROUNDING), t->alpha },
		    t->heavier);
}

static bool
grew_by(const struct count *means, size_t heavier, struct count percent, struct count base)
{
	return count_compare(means[heavier], means[!heavier]) > 0 &&
	    !count_under_percent(heaviness(means), percent, base);
}

/* Whether one side is the heavier by the threshold, as it was measured and not only at a pace. */
static bool
differ(const struct trial *t, const struct count *means, size_t heavier)
{
	const struct changes *ch = t->changes;

	return grew_by(
		   means, heavier, ch->criteria.threshold, t->comparison->with_ignored[BEFORE]) &&
	    (ch->method == METHOD_TEST || without_test(t, amounts_of(means), heavier).p == 0);
}

static bool
clears(const struct trial *t, uint32_t key, enum quantity q, size_t heavier, struct bar bar)
{
	const struct amounts means = t->means[key].of[q];

	return (evidence_confirms(t->heavier[heavier].of_label[key].of[q], bar.p) ||
		   amounts_growth(means) >= bar.amount) &&
	    (t->changes->method != METHOD_TEST ||
		sampling_is_beyond_luck(&t->comparison->sampling, means));
}

/* Returns the kinds of growth that a key may be named for. */
static uint8_t
admit(const struct trial *t, uint32_t key, size_t heavier, struct bar bar)
{
	const struct weights *w = &t->changes->means.at[key];
	const bool total = differ(t, w->total, heavier);

	return ((total || differ(t, w->self, heavier)) && clears(t, key, OWN, heavier, bar)
		       ? GROWTH_OWN
		       : 0) |
	    (total && clears(t, key, TOTAL, heavier, bar) ? GROWTH_CALLS | GROWTH_NEW : 0);
}

static bool
is_side_effect(const struct trial *t, uint32_t node)
{
	for (; node != NONE; node = tree_parent(t->lineage.tree, node)) {
		const struct text key = intern_text(t->keys, tree_label(t->lineage.tree, node));

		if (owner_kind(key) == OWNER_GC || text_listed(SIDE_EFFECTS, key, text_starts))
			return true;
	}
	return false;
}

/* A growth of own weight is shown by the self or else the total weight, if that is much the same.
 */
static struct finding
finding_of(const struct trial *t, const struct growth *g, size_t heavier)
{
	const struct weights *w = &t->changes->means.at[g->label];
	const struct amounts own = t->own[g->label];
	const double least = fabs(amounts_growth(own)) / 2, most = 4 * least;
	struct finding f = { .key = g->key,
		.label = g->label,
		.node = g->node,
		.quantity = TOTAL,
		.amount = g->amount,
		.result = t->heavier[heavier]
			      .of_label[g->admitted]
			      .of[g->kind == GROWTH_OWN ? OWN : TOTAL],
		.is_one_sided = g->kind == GROWTH_NEW,
		.is_side_effect = is_side_effect(t, g->node) };

	f.is_confirmed = evidence_confirms(f.result, t->alpha);
	if (g->kind == GROWTH_OWN && differ(t, w->self, heavier))
		f.quantity = SELF;
	else if (g->kind == GROWTH_OWN && count_real(heaviness(w->total)) > most)
		f.quantity = OWN;
	for (size_t side = 0; side < COLUMNS; side++)
		f.mean[side] = f.quantity == OWN ? count_of((uint64_t)(own.of[side] + 0.5))
		    : f.quantity == SELF         ? w->self[side]
						 : w->total[side];
	return f;
}

static int
in_order_of_blame(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (a->is_side_effect != b->is_side_effect)
		return ORDER(a->is_side_effect, b->is_side_effect);
	return a->amount != b->amount ? ORDER(b->amount, a->amount) : text_compare(a->key, b->key);
}

static struct findings
find(const struct trial *t, size_t heavier, struct bar bar)
{
	uint8_t *kinds = mem_zeroed(t->lineage.labels, sizeof(*kinds)), any = 0;
	struct findings found = { 0 };
	struct growths growths = { 0 };

	for (uint32_t key = 0; key < t->lineage.labels; key++)
		any |= kinds[key] = admit(t, key, heavier, bar);
	if (any != 0)
		growths = growth_find(&(const struct growth_query){
		    &t->lineage, t->keys, t->self, kinds, t->changes->least, heavier });
	for (size_t i = 0; i < growths.len; i++)
		VEC_PUSH(found, finding_of(t, &growths.at[i], heavier));
	VEC_SORT(found, in_order_of_blame);
	free(growths.at);
	free(kinds);
	return found;
}

static struct findings
find_confirmed(const struct trial *t, size_t heavier)
{
	return find(t, heavier, (struct bar){ t->alpha, HUGE_VAL });
}

static struct result
result_of_whole(const struct trial *t, size_t heavier)
{
	const struct changes *ch = t->changes;
	const double change = heavier == AFTER ? ch->total.change : -ch->total.change;

	/* Where CPU time is judged, the profile has only to lean the same way. */
	if (ch->total.is_cpu_time ? 100 * change < count_real(ch->criteria.threshold) ||
		    count_compare(ch->whole[heavier], ch->whole[!heavier]) <= 0
				  : !differ(t, ch->whole, heavier))
		return (struct result){ 1, 0 };
	return ch->method == METHOD_TEST ? ch->total.heavier[heavier] : (struct result){ 0, 0 };
}

static void
add_whole(struct findings *list, const struct trial *t, size_t heavier)
{
	const struct count *whole = t->changes->whole;
	const struct result result = result_of_whole(t, heavier);

	VEC_PUSH(*list,
	    (struct finding){ .key = TEXT(CHANGES_WHOLE),
		.label = NONE,
		.node = NONE,
		.quantity = TOTAL,
		.mean = { whole[BEFORE], whole[AFTER] },
		.result = result,
		.is_confirmed = evidence_confirms(result, t->alpha) });
}

static int8_t
direction(const struct trial *t, uint32_t key, enum quantity q, const struct count *means)
{
	const size_t heavier = count_compare(means[AFTER], means[BEFORE]) > 0 ? AFTER : BEFORE;
	const struct bar bar = { t->alpha, HUGE_VAL };

	/* What a function gained or lost by itself is real in its total too, if it shows there. */
	if (!differ(t, means, heavier) ||
	    !(clears(t, key, q, heavier, bar) || clears(t, key, OWN, heavier, bar)))
		return 0;
	return heavier == AFTER ? 1 : -1;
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
	return ch->method != METHOD_EXACT && found->len > 0 &&
	    highest - lowest < count_real(heaviness(found->at[0].mean)) / 4;
}

/*
 * In recordings of fixed length one part crowds out another, which the pace would hide. A growth
 * is then not confirmed, unless it also showed against the pace of the rest of the program.
 */
static void
find_both_parts(struct trial *t)
{
	struct changes *ch = t->changes;

	pace_forget(t->comparison);
	gather_evidence(t);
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
		sum += list->at[i].is_side_effect ? 0 : list->at[i].amount;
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
add_suspects(const struct trial *t, struct bar bar)
{
	struct findings *grown = &t->changes->grown, more = find(t, AFTER, bar);
	const size_t confirmed = grown->len;

	for (struct finding *f = more.at; f < more.at + more.len; f++) {
		bool is_news = true;

		for (size_t i = 0; i < confirmed; i++)
			is_news &= grown->at[i].label != f->label &&
			    (grown->at[i].is_side_effect || grown->at[i].amount < f->amount);
		f->is_confirmed = false;
		if (is_news)
			VEC_PUSH(*grown, *f);
	}
	VEC_SORT(*grown, in_order_of_blame);
	free(more.at);
}

/* Completes the growth with what is not confirmed, and with the whole. */
static void
explain(const struct trial *t)
{
	struct changes *ch = t->changes;
	const double suggested = MIN(t->alpha + SUGGESTION_MARGIN, (1 + t->alpha) / 2);
	const double growth = amounts_growth(amounts_of(ch->whole));
	const bool whole_grew =
	    evidence_confirms(result_of_whole(t, AFTER), MIN(2 * suggested, (1 + t->alpha) / 2)) ||
	    (differ(t, ch->whole, AFTER) && ch->total.low > 0) ||
	    (ch->method == METHOD_TEST && differ(t, ch->whole, AFTER) &&
		grew_by(ch->whole, AFTER, LARGE_GROWTH, ch->whole[BEFORE]));

	if (ch->method == METHOD_TEST)
		add_suspects(
		    t, (struct bar){ suggested, whole_grew ? CARRIED_MIN * growth : HUGE_VAL });
	ch->grew_alike = whole_grew && accounted_for(&ch->grown) < growth / 2 &&
	    (accounted_for(&ch->grown) == 0 ||
		(pace_drift(t->comparison) - 1) * count_real(ch->whole[BEFORE]) >= growth / 2);
	if (whole_grew && (ch->of_whole > 0 || !any_confirmed(&ch->grown)))
		add_whole(&ch->grown, t, AFTER);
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
advise_runs(const struct trial *t)
{
	const size_t *n = t->comparison->profile->n;
	double effect = 0;

	for (size_t i = 0; i < t->changes->grown.len; i++)
		effect = MAX(effect, t->changes->grown.at[i].result.effect);
	const double runs = evidence_runs_needed(&t->heavier[AFTER], effect, t->alpha);

	return runs > RUNS_ADVISED_MAX ? 0 : MAX((size_t)runs, MIN(n[BEFORE], n[AFTER]) + 2);
}

static void
judge(struct trial *t)
{
	struct changes *ch = t->changes;

	ch->of_whole = evidence_confirms(result_of_whole(t, AFTER), t->alpha) -
	    evidence_confirms(result_of_whole(t, BEFORE), t->alpha);
	gather_evidence(t);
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
	for (uint32_t key = 0; key < t->lineage.labels; key++) {
		ch->of_key[key].self = direction(t, key, SELF, ch->means.at[key].self);
		ch->of_key[key].total = direction(t, key, TOTAL, ch->means.at[key].total);
	}
}

static void
choose_method(struct changes *ch, struct comparison *c)
{
	const struct amounts sample = c->sampling.sample;

	if (!ch->criteria.exact &&
	    evidence_is_possible(c->profile->n, count_real(ch->criteria.alpha)))
		ch->method = METHOD_TEST;
	else if (!ch->criteria.exact && (sample.of[BEFORE] > 0 || sample.of[AFTER] > 0))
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
	struct trial t = { .comparison = c,
		.keys = &keys->keys,
		.changes = &ch,
		.alpha = count_real(criteria.alpha) };

	profile_means(p, ch.whole);
	choose_method(&ch, c);
	judge_total(&ch, c);
	grouping_relabel(keys, p);
	t.lineage = lineage_of(&p->tree, intern_count(t.keys));
	t.self = mem_zeroed(p->tree.nodes.len, sizeof(*t.self));
	t.means = mem_zeroed(t.lineage.labels, sizeof(*t.means));
	t.own = mem_zeroed(t.lineage.labels, sizeof(*t.own));
	for (size_t side = 0; side < COLUMNS; side++)
		t.heavier[side].of_label = mem_zeroed(t.lineage.labels, sizeof(struct results));
	weigh(&t);
	judge(&t);
	lineage_free(&t.lineage);
	free(t.self);
	free(t.means);
	free(t.own);
	free(t.heavier[BEFORE].of_label);
	free(t.heavier[AFTER].of_label);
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
