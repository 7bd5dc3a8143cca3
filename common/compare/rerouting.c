/*
 * A piece of work is either a call of a function that both builds have, or that function's own
 * weight. A route is a piece of work and the function that reaches it. What new routes gain counts
 * as rerouted, as far as other routes to the same work lost it:
 *
 *	before			after
 *	build;render 60		build;render 40
 *				build;preview;render 30
 *
 * The route from preview to render is new, and the one from build lost 20. So 20 of preview's 30
 * are rerouted. In build's total the loss and the gain cancel.
 */
#include "common/compare/rerouting.h"

struct routes {
	struct pairs ids; /* The function and the work. */
	VEC(struct amounts) weights;
	struct ids open; /* How often the current stack takes each route. */
	/* By node. A function that only one side has is no piece of work, so its call is NONE. */
	uint32_t *of_call, *of_self;
	double *grown,
	    *reentered; /* By label: the growth of its total, and of its calls of itself. */
};

/* Work is numbered from labels. The last number is for weight that is no function's own. */
static uint32_t
call_of(uint32_t label)
{
	return 2 * label;
}

static uint32_t
own_weight_of(uint32_t label, size_t labels)
{
	return label != NONE ? 2 * label + 1 : 2 * (uint32_t)labels;
}

/* A recursive stack counts once. */
static uint32_t
take_route(struct routes *r, uint32_t function, uint32_t work, struct amounts weight)
{
	const uint32_t route = pairs_add(&r->ids, function, work);

	VEC_EXTEND(r->weights, (size_t)route + 1);
	VEC_EXTEND(r->open, (size_t)route + 1);
	if (r->open.at[route] == 0)
		amounts_add(&r->weights.at[route], weight);
	return route;
}

static void
weigh_routes(struct routes *r, const struct lineage *lineage, const struct amounts *self,
    const struct amounts *total)
{
	const struct call_tree *tree = lineage->tree;
	struct ids path = { 0 };

	for (struct tree_cursor at = tree_start(tree); at.node != NONE; tree_next(tree, &at)) {
		const uint32_t node = at.node, depth = at.depth;
		const uint32_t label = tree_label(tree, node), parent = tree_parent(tree, node);

		for (; path.len > depth; path.len--)
			if (VEC_LAST(path) < r->open.len)
				r->open.at[VEC_LAST(path)]--;
		if (lineage->presence[label] == ON_BOTH) {
			r->of_call[node] =
			    take_route(r, parent != NONE ? tree_label(tree, parent) : NONE,
				call_of(label), total[node]);
			if (r->open.at[r->of_call[node]]++ == 0 &&
			    lineage->nodes[node].first != node)
				r->reentered[label] += amounts_growth(total[node]);
			else if (lineage->nodes[node].first == node)
				r->grown[label] += amounts_growth(total[node]);
		}
		if (tree->nodes.at[node].end != NONE)
			r->of_self[node] = take_route(r, label,
			    own_weight_of(lineage_paired_label(lineage, node), lineage->labels),
			    self[node]);
		VEC_PUSH(path, r->of_call[node]);
	}
	free(path.at);
}

/* What a route lost or, if it more than doubled and so is as good as new, gained. */
static struct amounts
exchange_of(struct amounts weight)
{
	const double growth = amounts_growth(weight);

	return (struct amounts){ { MAX(-growth, 0), growth > weight.of[BEFORE] ? growth : 0 } };
}

/* Returns, by route, the part of its change that other routes make up for. */
static double *
find_parts(const struct routes *r, size_t labels)
{
	struct amounts *of_work = mem_zeroed(2 * labels + 1, sizeof(*of_work));
	double *parts = mem_zeroed(r->weights.len, sizeof(*parts));

	/* A loader that calls itself again, by a new route, takes that work over from itself. */
	for (uint32_t label = 0; label < labels; label++)
		of_work[call_of(label)].of[BEFORE] =
		    MAX(r->reentered[label] - MAX(r->grown[label], 0), 0);
	for (size_t i = 0; i < r->weights.len; i++)
		amounts_add(&of_work[r->ids.at[i].second], exchange_of(r->weights.at[i]));
	for (size_t i = 0; i < r->weights.len; i++) {
		const struct amounts own = exchange_of(r->weights.at[i]),
				     all = of_work[r->ids.at[i].second];

		for (size_t side = 0; side < COLUMNS; side++)
			if (own.of[side] > 0)
				parts[i] = MIN(all.of[!side] / all.of[side], 1);
	}
	free(of_work);
	return parts;
}

double *
rerouting_measure(
    const struct lineage *lineage, const struct amounts *self, const struct amounts *total)
{
	const struct call_tree *tree = lineage->tree;
	const size_t labels = lineage->labels;
	struct routes r = { .of_call = array_ids(tree->nodes.len),
		.of_self = array_ids(tree->nodes.len),
		.grown = mem_zeroed(labels, sizeof(double)),
		.reentered = mem_zeroed(labels, sizeof(double)) };

	weigh_routes(&r, lineage, self, total);
	double *parts = find_parts(&r, labels), *of_label = mem_zeroed(labels, sizeof(*of_label));
	double *beneath = mem_zeroed(tree->nodes.len, sizeof(*beneath));

	for (uint32_t node = (uint32_t)tree->nodes.len; node-- > 0;) {
		const double part = r.of_call[node] != NONE ? parts[r.of_call[node]] : 0;

		if (r.of_self[node] != NONE)
			beneath[node] += parts[r.of_self[node]] * amounts_growth(self[node]);
		if (lineage->nodes[node].first == node)
			of_label[tree_label(tree, node)] += beneath[node];
		if (tree_parent(tree, node) != NONE)
			beneath[tree_parent(tree, node)] +=
			    part * amounts_growth(total[node]) + (1 - part) * beneath[node];
	}
	free(beneath);
	free(parts);
	pairs_free(&r.ids);
	free(r.weights.at);
	free(r.open.at);
	free(r.of_call);
	free(r.of_self);
	free(r.grown);
	free(r.reentered);
	return of_label;
}

double *
rerouting_inlined(
    const struct lineage *lineage, const struct amounts *total, const struct quantities *of_label)
{
	const struct call_tree *tree = lineage->tree;
	double *taken = mem_zeroed(lineage->labels, sizeof(*taken));
	struct pairs calls = { 0 };
	VEC(struct amounts) weights = { 0 };

	for (uint32_t node = 0; node < tree->nodes.len; node++) {
		const uint32_t callee = tree_label(tree, node), parent = tree_parent(tree, node);
		const struct amounts own = of_label[callee].of[OWN];

		/* Inlining takes most of a callee's weight, where noise takes a little. */
		if (parent == NONE || lineage->nodes[node].first != node ||
		    MAX(own.of[BEFORE], own.of[AFTER]) <= 2 * MIN(own.of[BEFORE], own.of[AFTER]))
			continue;
		const uint32_t call = pairs_add(&calls, tree_label(tree, parent), callee);

		VEC_EXTEND(weights, (size_t)call + 1);
		amounts_add(&weights.at[call], total[node]);
	}
	for (size_t i = 0; i < weights.len; i++) {
		const uint32_t caller = calls.at[i].first, callee = calls.at[i].second;
		const double of_callee = amounts_growth(of_label[callee].of[OWN]);
		const double sign = of_callee > 0 ? 1 : -1;
		const double moved =
		    MIN(MIN(sign * of_callee, sign * amounts_growth(weights.at[i])),
			-sign * amounts_growth(of_label[caller].of[SELF]));

		taken[of_callee > 0 ? callee : caller] += MAX(moved, 0);
	}
	pairs_free(&calls);
	free(weights.at);
	return taken;
}
