#include "cmd/foldmd/causes.h"

#include <math.h>

#include "cmd/foldmd/cells.h"
#include "common/compare/pace.h"
#include "common/report/escape.h"
#include "common/report/verdict.h"

enum { CAUSES_SHOWN = 5, CALLERS_SHOWN = 2 };
/* A difference in pace under this is not worth a sentence. */
#define PACE_NOTABLE 0.08

/* The end of a finding's call path. */
struct trail {
	uint32_t callers[CALLERS_SHOWN]; /* The nearest first. */
	size_t len;
	/* The nearest function of the application, if it is none of these; or NONE. */
	uint32_t app;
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
	static const char *const weights[] = { [SELF] = " (self ",
		[OWN] = " (with its new callees ",
		[TOTAL] = " (with its callees " };
	const struct finding *all = s->data;

	for (const struct finding *f = all; f < all + n; f++) {
		buf_add_string(out,
		    f->is_confirmed || r->changes.fixed_length ? "- **" : "- Not confirmed: **");
		cells_change(out, r, f->mean);
		buf_add_string(out, "** in ");
		cells_introduce(out, r, f->key);
		if (f->is_one_sided) {
			buf_add_string(out, count_is_zero(f->mean[BEFORE]) ? " (new)" : " (gone)");
		} else {
			buf_add_string(out, weights[f->quantity]);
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
	if (ch->grew_alike)
		return "";
	if (ch->of_whole != 0 || ch->verdict > VERDICT_OK)
		return "**No one function accounts for the change.**\n";
	if (moved)
		return "**Weight only moved between functions**, as when code is extracted or inlined.\n";
	return ch->method == METHOD_EXACT ? "**Nothing changed.**\n"
					  : "**Nothing changed beyond the noise.**\n";
}

/* Growths lead under a regression. Otherwise the larger of the next growth and saving does. */
static struct findings
list_causes(const struct changes *ch)
{
	struct findings lists[] = { ch->grown, ch->fallen }, all = { 0 };

	lists[0].len -= lists[0].len > 0 && VEC_LAST(lists[0]).label == NONE;
	while (lists[0].len + lists[1].len > 0) {
		const bool saving = lists[0].len == 0 ||
		    (lists[1].len > 0 && ch->verdict != VERDICT_REGRESSION &&
			count_compare(heaviness(lists[1].at->mean), heaviness(lists[0].at->mean)) >
			    0);

		VEC_PUSH(all, *lists[saving].at);
		lists[saving].at++;
		lists[saving].len--;
	}
	return all;
}

void
causes_plan(struct report *r, struct section s)
{
	const struct findings all = list_causes(&r->changes);

	if (all.len == 0) {
		buf_add_string(&s.text, explain_absence(r));
		report_add_text(r, s);
		return;
	}
	s.render = render;
	s.data = all.at;
	s.available = all.len;
	report_add(r, s, MIN(r->rows, CAUSES_SHOWN));
}

static void
add_method(struct buf *out, const struct report *r)
{
	const struct changes *ch = &r->changes;

	buf_add_string(
	    out, r->full ? "A change counts as real if it is " : "A change is listed if it is ");
	count_append(out, ch->criteria.threshold);
	buf_add_string(out, "% of the base total or more");
	if (ch->method == METHOD_SAMPLING)
		buf_add_string(out, ", and beyond the sampling error");
	if (ch->method == METHOD_SAMPLING && r->comparison->sampling.is_guess) {
		buf_add_string(out, " (the lightest stacks suggest ");
		cells_weight(out, r,
		    count_of((uint64_t)ceil(MIN(r->comparison->sampling.sample.of[BEFORE] *
			    (double)r->sums->profile->n[BEFORE],
			1e18))));
		buf_add_string(out, " a sample)");
	}
	buf_add_string(out, ch->method == METHOD_EXACT ? ", with counts taken as exact.\n" : ".\n");
	if (ch->method == METHOD_SAMPLING)
		buf_add_string(out,
		    "So few runs can mislead: give `--base` directories of five runs a side.\n");
}

/* It is news only where it explains a change of the total. */
static void
add_drift(struct buf *out, const struct report *r)
{
	const struct count *whole = r->changes.whole;
	const double drift = pace_drift(r->comparison) - 1;

	if (!r->changes.grew_alike && fabs(drift) >= PACE_NOTABLE &&
	    (count_real(whole[AFTER]) / count_real(whole[BEFORE]) - 1) / drift >= 0.5)
		buf_printf(out,
		    "Most of the program %s alike, by about %.0f%%, as when the machine or the load differs.\n",
		    drift > 0 ? "grew" : "shrank", 100 * fabs(drift));
}

static void
mention(struct buf *out, const void *report, uint32_t key)
{
	cells_mention(out, report, key);
}

static void
add_remark(
    struct buf *out, const struct changes *ch, void (*add)(struct buf *, const struct changes *))
{
	const size_t before = out->len;

	add(out, ch);
	buf_repeat(out, '\n', out->len > before);
}

void
causes_plan_caveats(struct report *r, struct section s)
{
	const struct changes *ch = &r->changes;

	if (ch->fixed_length) {
		verdict_add_fixed_length(&s.text, ch, mention, r);
		buf_add_byte(&s.text, '\n');
	}
	add_remark(&s.text, ch, verdict_add_alike);
	add_drift(&s.text, r);
	if (ch->verdict == VERDICT_NONE)
		add_method(&s.text, r);
	else
		add_remark(&s.text, ch, verdict_add_advice);
	report_add_text(r, s);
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
