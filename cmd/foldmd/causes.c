#include "cmd/foldmd/causes.h"

#include "cmd/foldmd/cells.h"
#include "common/base/compare.h"
#include "common/pair/growth.h"
#include "common/report/escape.h"

enum { CAUSES_SHOWN = 5, CALLERS_SHOWN = 2 };

struct cause {
	struct growth growth;
	const struct count *counts; /* The function's self weight, or its total. */
	bool is_self;
	bool skips;                      /* Frames lie between the app and the callers. */
	uint32_t callers[CALLERS_SHOWN]; /* The nearest first, and NONE past the root. */
	uint32_t
	    app; /* The nearest function of the application, if it is none of these; or NONE. */
};

struct causes {
	struct cause *at;
	size_t len, cap;
};

static struct call_tree
whole_tree(struct profile *p)
{
	uint32_t *path = array_ids(p->log.deepest);
	struct call_tree tree = { 0 };

	for (struct replay line = replay_start(&p->log); replay_next(&line);) {
		for (size_t depth = line.kept; depth < line.frames.len; depth++)
			path[depth] = tree_child(&tree, depth > 0 ? path[depth - 1] : NONE,
			    profile_key_at(p, &line, depth));
		tree_add_to(&tree, path[line.frames.len - 1], line.counts);
	}
	free(path);
	return tree;
}

static void
exchange_sides(struct call_tree *tree)
{
	for (size_t i = 0; i < tree->ends.len; i++) {
		struct count *self = tree->ends.at[i].self;
		const struct count before = self[BEFORE];

		self[BEFORE] = self[AFTER];
		self[AFTER] = before;
	}
}

/* The sign is 1 for growth, and -1 for shrinkage. */
static bool
moved(const struct report *r, uint32_t key, bool by_total, int sign)
{
	const struct weights *w = &r->profile->tallies[VIEW_FUNCTIONS].at[key];
	const struct count *counts = by_total ? w->total : w->self;

	return (by_total ? r->noise.of_total : r->noise.of_self[VIEW_FUNCTIONS])[key] ==
	    CHANGE_REAL &&
	    count_compare(counts[AFTER], counts[BEFORE]) == sign;
}

static void
trace(struct cause *c, const struct profile *p, const struct call_tree *tree)
{
	bool app_shown = p->functions[c->growth.label].is_app;
	uint32_t callee = c->growth.label;
	size_t n = 0;

	for (size_t i = 0; i < CALLERS_SHOWN; i++)
		c->callers[i] = NONE;
	c->app = NONE;
	for (uint32_t node = c->growth.node; node != NONE; node = tree_parent(tree, node)) {
		const uint32_t key = tree_label(tree, node);
		const bool is_app = p->functions[key].is_app;

		if (key == callee)
			continue;
		/* What calls the application is the runtime's start-up, or a framework. */
		if (app_shown && n > 0 && (!is_app || n == CALLERS_SHOWN))
			return;
		if (n < CALLERS_SHOWN)
			c->callers[n++] = key;
		else if (is_app)
			c->app = key;
		else
			c->skips = true;
		app_shown |= is_app;
		callee = key;
	}
}

/* On a faster machine old callers shrink, and a new one would seem only to have taken their work.
 */
static struct amounts *
at_equal_pace(const struct report *r, const struct call_tree *tree, size_t new_side)
{
	struct amounts *self = amounts_of_tree(tree);
	const double drift = noise_drift(&r->noise);

	for (size_t node = 0; node < tree->nodes.len; node++)
		self[node].of[new_side] /= drift;
	return self;
}

/* Whether the growth is most of a change that is known to be no noise. */
static bool
explains(const struct report *r, const struct growth *g, bool by_total, int sign)
{
	const struct weights *w = &r->profile->tallies[VIEW_FUNCTIONS].at[g->label];

	return moved(r, g->label, by_total, sign) &&
	    g->amount >= count_real(heaviness(by_total ? w->total : w->self)) / 2;
}

static void
find(struct causes *all, const struct report *r, const struct call_tree *tree, int sign)
{
	const struct profile *p = r->profile;
	const uint32_t keys = intern_count(&p->grouping.keys);
	uint8_t *kinds = mem_zeroed(keys, sizeof(*kinds));
	struct amounts *self = at_equal_pace(r, tree, sign > 0 ? AFTER : BEFORE);

	for (uint32_t key = 0; key < keys; key++)
		kinds[key] = moved(r, key, true, sign) ? GROWTH_OWN | GROWTH_CALLS | GROWTH_NEW
		    : moved(r, key, false, sign)       ? GROWTH_OWN
						       : 0;
	const struct growths found = growth_find(&(const struct growth_query){ .tree = tree,
	    .names = &p->grouping.keys,
	    .least = (double)count_real(r->noise.least),
	    .self = self,
	    .kinds = kinds });

	for (size_t i = 0; i < found.len; i++) {
		const struct growth *g = &found.at[i];
		const struct weights *w = &p->tallies[VIEW_FUNCTIONS].at[g->label];
		struct cause c = { .growth = *g,
			.is_self = g->kind == GROWTH_OWN && explains(r, g, false, sign) };

		c.counts = c.is_self ? w->self : w->total;
		if (g->kind == GROWTH_OWN && !c.is_self && !explains(r, g, true, sign))
			continue;
		trace(&c, p, tree);
		VEC_PUSH(*all, c);
	}
	free(found.at);
	free(kinds);
	free(self);
}

static int
largest_first(const void *left, const void *right)
{
	const struct cause *a = left, *b = right;
	const int order = count_compare(heaviness(b->counts), heaviness(a->counts));

	if (order != 0)
		return order;
	return a->growth.label != b->growth.label ? text_compare(a->growth.key, b->growth.key)
						  : ORDER(a->is_self, b->is_self);
}

static void
add_path(struct buf *out, const struct report *r, const struct cause *c)
{
	if (c->callers[0] == NONE)
		return;
	buf_add_string(out, ", called from ");
	if (c->app != NONE) {
		cells_introduce(out, r, profile_key(r->profile, c->app));
		buf_add_string(
		    out, c->skips ? " " ARROW " " ELLIPSIS " " ARROW " " : " " ARROW " ");
	}
	for (size_t i = CALLERS_SHOWN; i-- > 0;) {
		if (c->callers[i] == NONE)
			continue;
		cells_mention(out, r, c->callers[i], false);
		buf_add_string(out, i > 0 ? " " ARROW " " : "");
	}
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct cause *causes = s->data;

	for (const struct cause *c = causes; c < causes + n; c++) {
		const bool grew = count_compare(c->counts[AFTER], c->counts[BEFORE]) > 0;

		buf_add_string(out, "- **");
		cells_change(out, r, c->counts);
		buf_add_string(out, "** in ");
		cells_introduce(out, r, c->growth.key);
		if (c->growth.kind == GROWTH_NEW) {
			buf_add_string(out, grew ? " (new)" : " (gone)");
		} else {
			buf_add_string(out, c->is_self ? " (self " : " (with its callees ");
			cells_before_and_after(out, r, c->counts);
			buf_add_byte(out, ')');
		}
		add_path(out, r, c);
		buf_add_byte(out, '\n');
	}
}

static void
add_absence(struct buf *out, const struct report *r)
{
	struct rows changed = report_rank(r, VIEW_FUNCTIONS, false);
	long double grown = 0, shrunk = 0;

	for (size_t i = 0; i < changed.len; i++)
		*(moved(r, changed.at[i].id, false, 1) ? &grown : &shrunk) +=
		    count_real(changed.at[i].heaviness);
	if (changed.len > 0)
		buf_add_string(out,
		    MIN(grown, shrunk) >= MAX(grown, shrunk) / 2
			? "**Weight only moved between functions**, as when code is extracted or inlined.\n"
			: "**No one function accounts for the change.**\n");
	free(changed.at);
}

void
causes_plan(struct report *r, struct section s)
{
	struct call_tree tree = whole_tree(r->profile);
	struct causes all = { 0 };

	find(&all, r, &tree, 1);
	exchange_sides(&tree);
	find(&all, r, &tree, -1);
	tree_free(&tree);
	VEC_SORT(all, largest_first);
	s.render = render;
	s.data = all.at;
	s.available = all.len;
	if (all.len > 0) {
		report_add(r, s, MIN(r->rows, CAUSES_SHOWN));
		return;
	}
	add_absence(&s.text, r);
	report_add_text(r, s);
}
