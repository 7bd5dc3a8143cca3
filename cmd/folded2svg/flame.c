#include "cmd/folded2svg/flame.h"

#include "common/frame/frame.h"
#include "common/frame/shown_names.h"
#include "common/report/numbers.h"

/* Past this length, names that would look alike are numbered, and not shown whole. */
enum { WHOLE_NAME_BYTES_MAX = 80 };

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
push_children(struct agenda *a, const struct flame *f, uint32_t parent, enum order order)
{
	const struct flame_node *caller = &f->nodes.at[parent];
	const struct call_tree *tree = &f->profile->tree;
	const size_t start = a->len;
	uint32_t child = tree_first_root(tree);

	if (parent > 0)
		child = tree->nodes.at[caller->source].first_child;
	for (; child != NONE; child = tree->nodes.at[child].next_sibling) {
		struct pending p = { .rank = f->rank_of_key[tree_label(tree, child)],
			.node = { .source = child, .parent = parent, .depth = caller->depth + 1 } };

		tree_total(tree, child, p.weight);
		if (!has_weight(p.weight))
			continue;
		p.node.width = count_real(p.weight[BEFORE]);
		if (order == ORDER_NAME)
			p.weight[BEFORE] = p.weight[AFTER] = count_of(0);
		VEC_PUSH(*a, p);
	}
	if (a->len > start + 1)
		array_sort(a->at + start, a->len - start, sizeof(*a->at), compare_last_first);
}

/* A key of files or packages has many functions, and is not renamed with one of them. */
static void
find_former_keys(struct flame *f)
{
	const struct comparison *c = f->changes->comparison;
	const enum level level = f->grouping->level;
	struct buf old = { 0 }, new = { 0 };

	f->former = array_ids(intern_count(&f->grouping->keys));
	for (size_t i = 0; i < c->renames.len && level <= LEVEL_NAME; i++, old.len = new.len = 0) {
		frame_key(&old, intern_text(&c->names, c->renames.at[i].name[BEFORE]), level);
		frame_key(&new, intern_text(&c->names, c->renames.at[i].name[AFTER]), level);
		const uint32_t key = intern_find(&f->grouping->keys, buf_text(&new));

		if (key != NONE && !text_equal(buf_text(&old), buf_text(&new)))
			f->former[key] = intern_add(&f->former_keys, buf_text(&old));
	}
	free(old.at);
	free(new.at);
}

void
flame_build(struct flame *f, enum order order)
{
	const struct intern *keys = &f->grouping->keys;
	struct agenda agenda = { 0 };

	memcpy(f->total, f->profile->sums, sizeof(f->total));
	profile_means(f->profile, f->total);
	if (f->grouping->level <= LEVEL_NAME)
		f->shown = shown_names(keys, WHOLE_NAME_BYTES_MAX);
	if (f->changes != NULL)
		find_former_keys(f);
	f->sorted_keys = intern_sorted(keys);
	f->rank_of_key = array_ids(intern_count(keys));
	for (uint32_t rank = 0; rank < intern_count(keys); rank++)
		f->rank_of_key[f->sorted_keys[rank]] = rank;
	VEC_PUSH(agenda, (struct pending){ .node.source = NONE });
	while (agenda.len > 0) {
		const struct flame_node node = agenda.at[--agenda.len].node;

		VEC_PUSH(f->nodes, node);
		push_children(&agenda, f, (uint32_t)f->nodes.len - 1, order);
	}
	f->nodes.at[0].width = count_real(f->total[BEFORE]);
	free(agenda.at);
}

uint32_t
flame_key(const struct flame *f, size_t node)
{
	return tree_label(&f->profile->tree, f->nodes.at[node].source);
}

bool
flame_has_left(const struct flame *f, size_t node)
{
	return f->moves != NULL && f->moves[node].to != 0;
}

bool
flame_has_come(const struct flame *f, size_t node)
{
	return f->moves != NULL && !count_is_zero(f->moves[node].total);
}

void
flame_self(const struct flame *f, size_t node, struct count *counts)
{
	if (node == 0)
		counts[BEFORE] = counts[AFTER] = count_of(0);
	else
		tree_self(&f->profile->tree, f->nodes.at[node].source, counts);
	if (flame_has_come(f, node))
		counts[BEFORE] = f->moves[node].self;
	profile_means(f->profile, counts);
}

void
flame_total(const struct flame *f, size_t node, struct count *counts)
{
	if (node == 0)
		memcpy(counts, f->profile->sums, sizeof(f->profile->sums));
	else
		tree_total(&f->profile->tree, f->nodes.at[node].source, counts);
	if (flame_has_come(f, node))
		counts[BEFORE] = f->moves[node].total;
	profile_means(f->profile, counts);
}

void
flame_add_weight(struct buf *out, const struct flame *f, struct count c)
{
	number_weight(out, c, f->profile->header->unit);
	if (f->profile->header->unit == UNIT_SAMPLES)
		buf_add_string(out, count_compare(c, count_of(1)) == 0 ? " sample" : " samples");
}

void
flame_add_change(struct buf *out, const struct flame *f, const struct count *counts)
{
	/* Bare counts that read the same have not changed. */
	if (count_compare(number_round_mean(counts[BEFORE]), number_round_mean(counts[AFTER])) ==
		0 &&
	    (f->profile->header->unit > UNIT_BYTES || count_is_zero(heaviness(counts)))) {
		buf_add_string(out, "no change");
		return;
	}
	number_change(out, counts, f->profile->header->unit);
	buf_add_string(out, " (");
	number_relative_change(out, counts);
	buf_add_byte(out, ')');
}

void
flame_add_sides(struct buf *out, const struct flame *f, const struct count *counts)
{
	flame_add_weight(out, f, counts[BEFORE]);
	buf_add_string(out, " before, ");
	flame_add_weight(out, f, counts[AFTER]);
	buf_add_string(out, " after");
}

void
flame_free(struct flame *f)
{
	free(f->nodes.at);
	free(f->moves);
	free(f->former);
	intern_free(&f->former_keys);
	free(f->sorted_keys);
	free(f->rank_of_key);
	intern_free(&f->shown);
	intern_free(&f->owners);
}
