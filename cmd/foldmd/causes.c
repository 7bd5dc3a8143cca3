#include "cmd/foldmd/causes.h"

#include "cmd/foldmd/cells.h"
#include "common/base/text_order.h"
#include "common/report/escape.h"

enum { CAUSES_SHOWN = 5, CALLERS_SHOWN = 2 };

/* The end of a finding's call path. */
struct trail {
	uint32_t callers[CALLERS_SHOWN]; /* The nearest first. */
	size_t len;
	uint32_t
	    app;    /* The nearest function of the application, if it is none of these; or NONE. */
	bool skips; /* Frames lie between that and the callers. */
};

static struct trail
trace(const struct report *r, const struct finding *f)
{
	const struct call_tree *tree = &r->sums->profile->tree;
	struct trail t = { .app = NONE };
	bool app_shown = r->sums->functions[f->label].is_app;

	for (uint32_t node = f->node, callee = f->label; node != NONE;
	     node = tree_parent(tree, node)) {
		const uint32_t key = tree_label(tree, node);
		const bool is_app = r->sums->functions[key].is_app;

		if (key == callee)
			continue;
		/* What calls the application is the runtime's start-up, or a framework. */
		if (app_shown && t.len > 0 && (!is_app || t.len == CALLERS_SHOWN))
			break;
		if (t.len < CALLERS_SHOWN)
			t.callers[t.len++] = key;
		else if (is_app)
			t.app = key;
		else
			t.skips = true;
		app_shown |= is_app;
		callee = key;
	}
	return t;
}

static void
add_trail(struct buf *out, const struct report *r, struct trail t)
{
	buf_add_string(out, t.len > 0 ? ", called from " : "");
	if (t.app != NONE) {
		cells_introduce(out, r, sums_key(r->sums, t.app));
		buf_add_string(out, t.skips ? " " ARROW " " ELLIPSIS " " ARROW " " : " " ARROW " ");
	}
	for (size_t i = t.len; i-- > 0;) {
		cells_mention(out, r, t.callers[i]);
		buf_add_string(out, i > 0 ? " " ARROW " " : "");
	}
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct finding *all = s->data;

	for (const struct finding *f = all; f < all + n; f++) {
		buf_add_string(out, "- **");
		cells_change(out, r, f->mean);
		buf_add_string(out, "** in ");
		cells_introduce(out, r, f->key);
		if (f->is_one_sided) {
			buf_add_string(out, count_is_zero(f->mean[BEFORE]) ? " (new)" : " (gone)");
		} else {
			buf_add_string(out, f->is_self ? " (self " : " (with its callees ");
			cells_before_and_after(out, r, f->mean);
			buf_add_byte(out, ')');
		}
		add_trail(out, r, trace(r, f));
		buf_add_byte(out, '\n');
	}
}

static const char *
explain_absence(const struct report *r)
{
	const struct changes *ch = &r->changes;
	bool moved = false;

	for (size_t key = 0; key < r->sums->tallies[VIEW_FUNCTIONS].len; key++)
		moved |= ch->of_key[key].self != 0 || ch->of_key[key].total != 0;
	if (ch->of_whole != 0)
		return "**No one function accounts for the change.**\n";
	if (moved)
		return "**Weight only moved between functions**, as when code is extracted or inlined.\n";
	return ch->method == METHOD_EXACT ? "**Nothing changed.**\n"
					  : "**Nothing changed beyond the noise.**\n";
}

static int
largest_first(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;
	const int order = count_compare(heaviness(b->mean), heaviness(a->mean));

	return order != 0          ? order
	    : a->label != b->label ? text_compare(a->key, b->key)
				   : ORDER(a->is_self, b->is_self);
}

void
causes_plan(struct report *r, struct section s)
{
	const struct changes *ch = &r->changes;
	const struct findings *lists[] = { changes_named_growth(ch), &ch->fallen };
	struct findings all = { 0 };

	for (size_t list = 0; list < LENGTH(lists); list++)
		for (size_t i = 0; i < lists[list]->len; i++)
			if (lists[list]->at[i].label != NONE)
				VEC_PUSH(all, lists[list]->at[i]);
	if (all.len == 0) {
		buf_add_string(&s.text, explain_absence(r));
		report_add_text(r, s);
		return;
	}
	VEC_SORT(all, largest_first);
	s.render = render;
	s.data = all.at;
	s.available = all.len;
	report_add(r, s, MIN(r->rows, CAUSES_SHOWN));
}

static void
render_renames(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	const struct comparison *c = r->comparison;

	(void)s;
	buf_add_string(out, "Each counts under its new name on both sides.\n\n");
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, "- ");
		cells_introduce(out, r, intern_text(&c->names, c->renames.at[i].name[AFTER]));
		buf_add_string(out, " was ");
		cells_introduce(out, r, intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		buf_add_byte(out, '\n');
	}
}

void
causes_plan_renames(struct report *r, struct section s)
{
	s.render = render_renames;
	s.available = r->comparison->renames.len;
	report_add(r, s, report_minor_rows(r));
}
