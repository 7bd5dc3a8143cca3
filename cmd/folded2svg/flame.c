#include "cmd/folded2svg/flame.h"

#include <stdio.h>

#include "common/report/numbers.h"

const unsigned flame_change_steps[CHANGE_STEPS] = { 0, 1, 3, 10 };

/* A node that waits for its turn. */
struct pending {
	struct count weight[COLUMNS]; /* 0, unless siblings go by weight. */
	uint32_t rank;
	struct flame_node node;
};

struct agenda {
	struct pending *at;
	size_t len, cap;
};

static int
compare_last_first(const void *left, const void *right)
{
	const struct pending *a = left, *b = right;

	for (size_t i = COLUMNS; i-- > 0;) {
		const int order = count_compare(a->weight[i], b->weight[i]);

		if (order != 0)
			return order;
	}
	return ORDER(b->rank, a->rank);
}

static void
push_children(struct agenda *a, const struct flame *f, struct flame_node parent, enum order order)
{
	const struct call_tree *tree = &f->model->tree;
	const size_t start = a->len;
	uint32_t child = tree->nodes.len > 0 ? 0 : NONE;

	if (parent.source != NONE)
		child = tree->nodes.at[parent.source].first_child;
	for (; child != NONE; child = tree->nodes.at[child].next_sibling) {
		const uint32_t key = tree_label(tree, child);
		struct pending p = { .rank = f->rank_of_key[key],
			.node = { child, parent.depth + 1,
			    owner_under(parent.owner, f->owners.of_key[key]) } };

		tree_total(tree, child, p.weight);
		if (!has_weight(p.weight))
			continue;
		if (order == ORDER_NAME)
			p.weight[BEFORE] = p.weight[AFTER] = count_of(0);
		VEC_PUSH(*a, p);
	}
	if (a->len > start + 1)
		array_sort(a->at + start, a->len - start, sizeof(*a->at), compare_last_first);
}

static void
sum_vanished(struct flame *f)
{
	/* Going backwards, this holds by depth the sum of the siblings met so far. */
	struct count *sums = mem_zeroed(f->depth + 2, sizeof(*sums));

	f->vanished = mem_zeroed(f->nodes.len, sizeof(*f->vanished));
	for (size_t node = f->nodes.len; node-- > 0;) {
		const size_t depth = f->nodes.at[node].depth;
		struct count total[COLUMNS];

		flame_total(f, node, total);
		f->vanished[node] = count_is_zero(total[AFTER]) ? total[BEFORE] : sums[depth + 1];
		sums[depth + 1] = count_of(0);
		sums[depth] = count_plus(sums[depth], f->vanished[node]);
	}
	free(sums);
}

void
flame_build(struct flame *f, enum order order)
{
	const struct intern *keys = &f->model->grouping.keys;
	struct agenda agenda = { 0 };

	owners_find(&f->owners, f->model);
	f->sorted_keys = intern_sorted(keys);
	f->rank_of_key = array_ids(intern_count(keys));
	for (uint32_t rank = 0; rank < intern_count(keys); rank++)
		f->rank_of_key[f->sorted_keys[rank]] = rank;
	VEC_PUSH(agenda, (struct pending){ .node = { NONE, 0, OWNER_OTHER } });
	while (agenda.len > 0) {
		const struct flame_node node = agenda.at[--agenda.len].node;

		VEC_PUSH(f->nodes, node);
		f->depth = MAX(f->depth, node.depth);
		push_children(&agenda, f, node, order);
	}
	free(agenda.at);
	if (f->diff)
		sum_vanished(f);
}

uint32_t
flame_key(const struct flame *f, size_t node)
{
	return tree_label(&f->model->tree, f->nodes.at[node].source);
}

void
flame_self(const struct flame *f, size_t node, struct count *counts)
{
	if (node == 0)
		counts[BEFORE] = counts[AFTER] = count_of(0);
	else
		tree_self(&f->model->tree, f->nodes.at[node].source, counts);
}

void
flame_total(const struct flame *f, size_t node, struct count *counts)
{
	if (node == 0)
		memcpy(counts, f->model->total, sizeof(f->model->total));
	else
		tree_total(&f->model->tree, f->nodes.at[node].source, counts);
}

struct count
flame_weight(const struct flame *f, size_t node, enum graph graph)
{
	struct count total[COLUMNS];

	if (graph == GRAPH_VANISHED)
		return f->diff ? f->vanished[node] : count_of(0);
	flame_total(f, node, total);
	return total[f->diff ? AFTER : BEFORE];
}

int
flame_change_step(const struct flame *f, const struct count *counts)
{
	const struct count *total = f->model->total;
	const long double whole = count_real(count_max(total[BEFORE], total[AFTER])),
			  change = count_real(heaviness(counts));
	int step = 0;

	while (step < CHANGE_STEPS && change * 100 >= whole * flame_change_steps[step])
		step++;
	return step * count_compare(counts[AFTER], counts[BEFORE]);
}

struct colour
flame_change_colour(int step)
{
	struct colour c = { "same" };

	if (step != 0)
		(void)snprintf(
		    c.name, sizeof(c.name), "%s%c", step > 0 ? "more" : "less", '0' + abs(step));
	return c;
}

void
flame_add_weight(struct buf *out, const struct flame *f, struct count c)
{
	number_weight(out, c, f->header->unit);
	if (f->header->unit == UNIT_SAMPLES)
		buf_add_string(out, count_compare(c, count_of(1)) == 0 ? " sample" : " samples");
}

void
flame_add_change(struct buf *out, const struct flame *f, const struct count *counts)
{
	flame_add_weight(out, f, counts[BEFORE]);
	buf_add_string(out, " before, ");
	flame_add_weight(out, f, counts[AFTER]);
	buf_add_string(out, " after, ");
	if (count_is_zero(heaviness(counts))) {
		buf_add_string(out, "no change");
		return;
	}
	number_change(out, counts, f->header->unit);
	buf_add_string(out, " (");
	number_relative_change(out, counts);
	buf_add_byte(out, ')');
}

void
flame_free(struct flame *f)
{
	free(f->nodes.at);
	free(f->vanished);
	free(f->sorted_keys);
	free(f->rank_of_key);
	owners_free(&f->owners);
}
