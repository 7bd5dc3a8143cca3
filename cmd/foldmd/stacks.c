/* The whole stacks that weigh most, or changed most. Declared in report.h. */
#include "cmd/foldmd/cells.h"
#include "common/base/compare.h"
#include "common/base/ratio.h"
#include "common/report/call_path.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

/* A stack under this part of the total is not worth sorting. */
enum { LEAST_DIVISOR = 1000 };

struct stack {
	const struct model *model;
	uint32_t node;
	struct count heaviness;
};

/* Ties break by the stacks' keys, from the leaf up. */
static int
by_heaviness(const void *left, const void *right)
{
	const struct stack *a = left, *b = right;
	const struct call_tree *tree = &a->model->tree;
	int order = count_compare(b->heaviness, a->heaviness);

	for (uint32_t x = a->node, y = b->node; order == 0 && x != y;
	     x = tree_parent(tree, x), y = tree_parent(tree, y)) {
		if (x == NONE || y == NONE)
			return x == NONE ? -1 : 1;
		order = text_compare(model_key(a->model, tree_label(tree, x)),
		    model_key(a->model, tree_label(tree, y)));
	}
	return order;
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	for (size_t i = 0; i < n; i++) {
		const struct call_path trail = call_path_of_node(&r->model->tree, s->rows.at[i].id);
		struct count self[COLUMNS];

		tree_self(&r->model->tree, s->rows.at[i].id, self);
		buf_add_string(out, "- ");
		if (r->diff) {
			number_change(out, self, r->unit);
			buf_add_string(out, " (");
			number_relative_change(out, self);
			buf_add_byte(out, ')');
		} else {
			cells_weight_and_share(out, r, self[0]);
		}
		buf_add_string(out, ": ");
		call_path_format(out, &trail, &r->model->views[0].grouping.keys, true);
		buf_add_byte(out, '\n');
	}
}

void
stacks_plan(struct report *r, struct section section)
{
	const struct call_tree *tree = &r->model->tree;
	const struct count least =
	    r->diff || r->full ? r->smallest : count_divide(r->model->total[0], LEAST_DIVISOR);
	VEC(struct stack) stacks = { 0 };

	for (size_t i = 0; i < tree->ends.len; i++) {
		const struct count weight = heaviness(tree->ends.at[i].self);

		if (count_is_zero(weight))
			continue;
		section.available += !r->diff;
		if (count_compare(weight, least) >= 0)
			VEC_PUSH(stacks, (struct stack){ r->model, tree->ends.at[i].node, weight });
	}
	VEC_SORT(stacks, by_heaviness);
	for (size_t i = 0; i < stacks.len; i++)
		VEC_PUSH(section.rows,
		    (struct row){ TEXT(""), NULL, stacks.at[i].heaviness, stacks.at[i].node });
	section.render = render;
	report_add(r, section, MIN(stacks.len, report_minor_rows(r)));
	free(stacks.at);
}
