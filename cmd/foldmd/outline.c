#include "cmd/foldmd/outline.h"

#include "cmd/foldmd/cells.h"
#include "common/base/compare.h"
#include "common/base/ratio.h"
#include "common/report/call_path.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

/* Past this depth a number stands in for the indentation. */
enum { INDENT_MAX = 24, FIGURES = 3 };
/* A branch under this part of the total is never shown. */
enum { BRANCH_MIN_DIVISOR = 200 };
/* A chain is broken where a frame's own weight is this percentage of the total. */
#define SELF_MIN count_of(2)
/* Under this percentage its own weight is left blank. */
#define SELF_SHOWN ((struct count){ 0, COUNT_ONE / 10 })

struct branch {
	uint32_t node;
	uint32_t parent;         /* A node at first, then an index among the branches. */
	struct count importance; /* Never more than the parent's. */
	struct text key;
	uint32_t first_row; /* It appears once the section has this many rows. */
};

struct outline {
	VEC(struct branch) branches; /* Each before its children, and those heaviest first. */
	struct count whole;
};

/* The state of a branch while the tree is drawn. */
struct drawn {
	uint32_t children, indent, hidden;
	struct count reference; /* The importance of the nearest frame shown, at or above it. */
};

/* In a diff a frame that did not change leads to changes that cancel out, so those count for it. */
static struct count *
find_importance(const struct call_tree *tree)
{
	struct count *importance = mem_zeroed(tree->nodes.len, sizeof(*importance));

	for (uint32_t node = (uint32_t)tree->nodes.len; node-- > 0;) {
		const uint32_t parent = tree_parent(tree, node);
		struct count total[COLUMNS];

		tree_total(tree, node, total);
		importance[node] = count_max(importance[node], heaviness(total));
		if (parent != NONE)
			importance[parent] = count_max(importance[parent], importance[node]);
	}
	return importance;
}

static int
by_parent_then_lightest(const void *left, const void *right)
{
	const struct branch *a = left, *b = right;
	const int order = a->parent != b->parent ? ORDER(a->parent, b->parent)
						 : count_compare(a->importance, b->importance);

	return order != 0 ? order : text_compare(b->key, a->key);
}

static bool
has_earlier_parent(const void *branch, const void *node)
{
	return ((const struct branch *)branch)->parent < *(const uint32_t *)node;
}

static void
put_in_preorder(struct outline *o, struct branch *all, size_t n)
{
	VEC(struct branch) pending = { 0 };
	uint32_t node = NONE;

	mem_sort(all, n, sizeof(*all), by_parent_then_lightest);
	for (;;) {
		const size_t first = mem_search(all, n, sizeof(*all), &node, has_earlier_parent);

		for (size_t i = first; i < n && all[i].parent == node; i++) {
			VEC_PUSH(pending, all[i]);
			VEC_LAST(pending).parent = (uint32_t)o->branches.len - 1;
		}
		if (pending.len == 0)
			break;
		VEC_PUSH(o->branches, pending.at[--pending.len]);
		node = VEC_LAST(o->branches).node;
	}
	free(pending.at);
}

static int
by_importance(const void *left, const void *right)
{
	const struct branch *a = *(struct branch *const *)left, *b = *(struct branch *const *)right;
	const int order = count_compare(b->importance, a->importance);

	return order != 0 ? order : ORDER(a, b);
}

/* Takes frames heaviest first. A first child only lengthens a row; any other starts a new one. */
static size_t
number_rows(struct outline *o)
{
	VEC(struct branch *) order = { 0 };
	uint32_t rows = 0;

	for (size_t i = 0; i < o->branches.len; i++)
		VEC_PUSH(order, &o->branches.at[i]);
	VEC_SORT(order, by_importance);
	for (size_t i = 0; i < order.len; i++) {
		struct branch *b = order.at[i];

		rows += b->parent == NONE || &o->branches.at[b->parent] != b - 1;
		b->first_row = rows;
	}
	free(order.at);
	return rows;
}

/* A frame is hidden in the middle of a chain, unless weight leaves the chain there. */
static bool
is_shown(const struct report *r, const struct drawn *drawn, size_t i, struct count reference)
{
	const struct branch *b = &r->outline->branches.at[i];
	struct count self[COLUMNS];

	tree_self(&r->model->tree, b->node, self);
	if (r->full || b->parent == NONE || drawn[i].children != 1 || drawn[b->parent].children > 1)
		return true;
	return !count_under_percent(heaviness(self), SELF_MIN, r->outline->whole) ||
	    count_under_percent(b->importance, count_of(75), reference);
}

static void
add_figures(struct buf *figures, const struct report *r, uint32_t node)
{
	struct count total[COLUMNS], self[COLUMNS];

	tree_total(&r->model->tree, node, total);
	tree_self(&r->model->tree, node, self);
	if (r->diff) {
		number_change(&figures[0], total, r->unit);
		number_relative_change(&figures[1], total);
	} else {
		number_share(&figures[0], total[0], r->outline->whole);
		number_weight(&figures[1], total[0], r->unit);
	}
	if (count_is_zero(heaviness(self)) ||
	    (!r->full && count_under_percent(heaviness(self), SELF_SHOWN, r->outline->whole)))
		return;
	if (r->diff)
		number_change(&figures[2], self, r->unit);
	else
		number_share(&figures[2], self[0], r->outline->whole);
}

/* Pads the figures to the widths, or if there is no buffer, raises the widths to fit them. */
static void
add_columns(struct buf *out, const struct report *r, uint32_t node, size_t *widths)
{
	struct buf figures[FIGURES] = { { 0 } };

	add_figures(figures, r, node);
	for (size_t i = 0; i < FIGURES; i++) {
		widths[i] = MAX(widths[i], figures[i].len);
		if (out != NULL)
			buf_printf(out, "%*s ", (int)widths[i], buf_string(&figures[i]));
		free(figures[i].at);
	}
}

static void
add_frame(
    struct buf *out, const struct report *r, const struct branch *b, const struct drawn *above)
{
	struct buf name = { 0 };

	buf_repeat(out, ' ', 1 + MIN(above->indent, INDENT_MAX));
	if (above->indent > INDENT_MAX)
		buf_printf(out, "[%u] ", (unsigned)above->indent);
	if (above->hidden > 0)
		buf_printf(out, "(+%u) ", (unsigned)above->hidden);
	call_path_short_name(&name, cells_relative(r, b->key), true);
	escape_visible(out, buf_text(&name), cells_name_limit(r));
	buf_add_byte(out, '\n');
	free(name.at);
}

/* Returns whether any frame was hidden. */
static bool
draw(struct buf *out, const struct report *r, size_t rows)
{
	static const char *const headers[][FIGURES] = { { "share", "total", "self" },
		{ "change", "%", "self" } };
	const struct outline *o = r->outline;
	struct drawn *drawn = mem_zeroed(o->branches.len, sizeof(*drawn));
	size_t widths[FIGURES];
	bool any_hidden = false;

	for (size_t i = 0; i < FIGURES; i++)
		widths[i] = strlen(headers[r->diff][i]);
	for (size_t i = 0; i < o->branches.len; i++) {
		if (o->branches.at[i].first_row > rows)
			continue;
		add_columns(NULL, r, o->branches.at[i].node, widths);
		if (o->branches.at[i].parent != NONE)
			drawn[o->branches.at[i].parent].children++;
	}
	for (size_t i = 0; i < FIGURES; i++)
		buf_printf(out, "%*s%c", (int)widths[i], headers[r->diff][i],
		    i + 1 < FIGURES ? ' ' : '\n');
	for (size_t i = 0; i < o->branches.len; i++) {
		const struct branch *b = &o->branches.at[i];

		if (b->first_row > rows)
			continue;
		const struct drawn above =
		    b->parent != NONE ? drawn[b->parent] : (struct drawn){ 0 };
		/* Hiding one frame alone would save nothing worth the loss. */
		const bool shown = is_shown(r, drawn, i, above.reference) ||
		    (above.hidden == 0 && is_shown(r, drawn, i + 1, above.reference));

		if (shown) {
			add_columns(out, r, b->node, widths);
			add_frame(out, r, b, &above);
		}
		any_hidden |= !shown;
		drawn[i] = (struct drawn){ drawn[i].children, above.indent + shown,
			shown ? 0 : above.hidden + 1, shown ? b->importance : above.reference };
	}
	free(drawn);
	return any_hidden;
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	struct buf tree = { 0 };

	(void)s;
	if (draw(&tree, r, n))
		buf_add_string(
		    out, "`(+N)` stands for N frames of a chain, left out above that one.\n\n");
	const size_t fence = MAX(escape_fence_length(buf_text(&tree)), 3);

	buf_repeat(out, '`', fence);
	buf_add_string(out, "text\n");
	buf_add(out, buf_text(&tree));
	buf_repeat(out, '`', fence);
	buf_add_byte(out, '\n');
	free(tree.at);
}

void
outline_plan(struct report *r, struct section section)
{
	const struct call_tree *tree = &r->model->tree;
	struct count *importance = r->diff ? find_importance(tree) : NULL;
	struct outline *o = mem_zeroed(1, sizeof(*o));
	VEC(struct branch) all = { 0 };

	o->whole = count_max(r->model->total[BEFORE], r->model->total[AFTER]);
	const struct count least =
	    r->full ? count_of(0) : count_divide(o->whole, BRANCH_MIN_DIVISOR);
	for (uint32_t node = 0; node < tree->nodes.len; node++) {
		const struct count weight =
		    importance != NULL ? importance[node] : tree->totals[node];

		if (!count_is_zero(weight) && count_compare(weight, least) >= 0)
			VEC_PUSH(all,
			    (struct branch){ node, tree_parent(tree, node), weight,
				model_key(r->model, tree_label(tree, node)), 0 });
	}
	put_in_preorder(o, all.at, all.len);
	r->outline = o;
	section.render = render;
	section.available = number_rows(o);
	report_add(r, section, r->rows - r->rows / 4);
	free(all.at);
	free(importance);
}

void
outline_free(struct outline *o)
{
	if (o != NULL)
		free(o->branches.at);
	free(o);
}
