#include "common/compare/analysis.h"

#include <math.h>

#include "common/base/text_order.h"
#include "common/compare/growth.h"
#include "common/frame/owner.h"

#define ROUNDING 1e-9
/* Where runtimes collect garbage or compile, also in the middle of the program's own stacks. */
#define SIDE_EFFECTS \
	"(program)|wrapSafe |compileFor|v8::internal::Heap::|v8::internal::Compiler::|" \
	"runtime.gc|runtime.bgsweep|runtime.mallocgc|gc_collect|_PyGC_|" \
	"CompileBroker::|WorkerThread::run|GangWorker::run|VMThread::run"

/* Sets the means of each key as they were measured, exactly but for the own weights. */
static void
weigh(const struct analysis *t)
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
weigh_at_pace(const struct analysis *t)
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
without_test(const struct analysis *t, struct amounts means, size_t heavier)
{
	const struct changes *ch = t->changes;
	const double whole = count_real(count_max(ch->whole[BEFORE], ch->whole[AFTER]));
	const bool real = ch->method == METHOD_EXACT ||
	    (ch->method == METHOD_SAMPLING && means.of[heavier] > means.of[!heavier] &&
		sampling_is_beyond_error(&t->comparison->sampling, means, whole));

	return (struct result){ real ? 0 : 1, 0 };
}

void
analysis_test(struct analysis *t)
{
	weigh_at_pace(t);
	evidence_free(&t->evidence);
	if (t->changes->method == METHOD_TEST)
		t->evidence = evidence_gather(&(const struct evidence_query){ t->comparison,
		    &t->lineage, t->means, t->changes->least * (1 - ROUNDING), t->alpha });
}

static struct result
result_of(const struct analysis *t, uint32_t key, enum quantity q, size_t heavier)
{
	return t->changes->method == METHOD_TEST ? evidence_of(&t->evidence, key, q, heavier)
						 : without_test(t, t->means[key].of[q], heavier);
}

bool
analysis_differ(const struct analysis *t, const struct count *means, size_t heavier)
{
	const struct changes *ch = t->changes;

	return count_compare(means[heavier], means[!heavier]) > 0 &&
	    !count_under_percent(
		heaviness(means), ch->criteria.threshold, t->comparison->with_ignored[BEFORE]) &&
	    (ch->method == METHOD_TEST || without_test(t, amounts_of(means), heavier).p == 0);
}

static bool
clears(const struct analysis *t, uint32_t key, enum quantity q, size_t heavier, struct bar bar)
{
	const struct amounts means = t->means[key].of[q];

	return (evidence_confirms(result_of(t, key, q, heavier), bar.p) ||
		   amounts_growth(means) >= bar.amount) &&
	    (t->changes->method != METHOD_TEST ||
		sampling_is_beyond_luck(&t->comparison->sampling, means));
}

/* Returns the kinds of growth that a key may be named for. */
static uint8_t
admit(const struct analysis *t, uint32_t key, size_t heavier, struct bar bar)
{
	const struct weights *w = &t->changes->means.at[key];
	const bool total = analysis_differ(t, w->total, heavier);

	return ((total || analysis_differ(t, w->self, heavier)) && clears(t, key, OWN, heavier, bar)
		       ? GROWTH_OWN
		       : 0) |
	    (total && clears(t, key, TOTAL, heavier, bar) ? GROWTH_CALLS | GROWTH_NEW : 0);
}

static bool
is_side_effect(const struct analysis *t, uint32_t node)
{
	for (; node != NONE; node = tree_parent(t->lineage.tree, node)) {
		const struct text key = intern_text(t->keys, tree_label(t->lineage.tree, node));

		if (owner_kind(key) == OWNER_GC || text_listed(SIDE_EFFECTS, key, text_starts))
			return true;
	}
	return false;
}

/* A growth of own weight is shown as self weight, or else as the total if that is much the same. */
static struct finding
finding_of(const struct analysis *t, const struct growth *g, size_t heavier)
{
	const struct weights *w = &t->changes->means.at[g->label];
	const struct amounts own = t->own[g->label];
	struct finding f = { .key = g->key,
		.label = g->label,
		.node = g->node,
		.quantity = TOTAL,
		.amount = g->amount,
		.result = result_of(t, g->admitted, g->kind == GROWTH_OWN ? OWN : TOTAL, heavier),
		.is_one_sided = g->kind == GROWTH_NEW,
		.is_side_effect = is_side_effect(t, g->node) };

	f.is_confirmed = evidence_confirms(f.result, t->alpha);
	if (g->kind == GROWTH_OWN && analysis_differ(t, w->self, heavier))
		f.quantity = SELF;
	else if (g->kind == GROWTH_OWN &&
	    count_real(heaviness(w->total)) > 2 * fabs(amounts_growth(own)))
		f.quantity = OWN;
	for (size_t side = 0; side < COLUMNS; side++)
		f.mean[side] = f.quantity == OWN ? count_of((uint64_t)(own.of[side] + 0.5))
		    : f.quantity == SELF         ? w->self[side]
						 : w->total[side];
	return f;
}

int
findings_compare(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (a->is_side_effect != b->is_side_effect)
		return ORDER(a->is_side_effect, b->is_side_effect);
	return a->amount != b->amount ? ORDER(b->amount, a->amount) : text_compare(a->key, b->key);
}

struct findings
analysis_find(const struct analysis *t, size_t heavier, struct bar bar)
{
	uint8_t *kinds = mem_zeroed(t->lineage.labels, sizeof(*kinds));
	bool any = false;
	struct findings found = { 0 };
	struct growths growths = { 0 };

	for (uint32_t key = 0; key < t->lineage.labels; key++) {
		kinds[key] = admit(t, key, heavier, bar);
		if (kinds[key] != 0)
			any |= bar.p == t->alpha ||
			    kinds[key] !=
				admit(t, key, heavier, (struct bar){ t->alpha, HUGE_VAL });
	}
	if (any)
		growths = growth_find(&(const struct growth_query){
		    &t->lineage, t->keys, t->self, kinds, t->changes->least, heavier });
	for (size_t i = 0; i < growths.len; i++)
		VEC_PUSH(found, finding_of(t, &growths.at[i], heavier));
	VEC_SORT(found, findings_compare);
	free(growths.at);
	free(kinds);
	return found;
}

static int8_t
direction(const struct analysis *t, uint32_t key, enum quantity q, const struct count *means)
{
	const size_t heavier = count_compare(means[AFTER], means[BEFORE]) > 0 ? AFTER : BEFORE;
	const struct bar bar = { t->alpha, HUGE_VAL };

	/* What a function gained or lost by itself is real in its total too, if it shows there. */
	if (!analysis_differ(t, means, heavier) ||
	    !(clears(t, key, q, heavier, bar) || clears(t, key, OWN, heavier, bar)))
		return 0;
	return heavier == AFTER ? 1 : -1;
}

struct change
analysis_change(const struct analysis *t, uint32_t key)
{
	const struct weights *w = &t->changes->means.at[key];

	return (
	    struct change){ direction(t, key, SELF, w->self), direction(t, key, TOTAL, w->total) };
}

struct analysis
analysis_start(struct comparison *c, const struct intern *keys, struct changes *ch)
{
	const struct call_tree *tree = &c->profile->tree;
	struct analysis t = { .comparison = c,
		.keys = keys,
		.changes = ch,
		.alpha = count_real(ch->criteria.alpha),
		.lineage = lineage_of(tree, intern_count(keys)) };

	t.self = mem_zeroed(tree->nodes.len, sizeof(*t.self));
	t.means = mem_zeroed(t.lineage.labels, sizeof(*t.means));
	t.own = mem_zeroed(t.lineage.labels, sizeof(*t.own));
	weigh(&t);
	return t;
}

void
analysis_free(struct analysis *t)
{
	lineage_free(&t->lineage);
	evidence_free(&t->evidence);
	free(t->self);
	free(t->means);
	free(t->own);
}
