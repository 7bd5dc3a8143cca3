#include "cmd/folded2svg/verdicts.h"

#include "cmd/folded2svg/label.h"
#include "common/compare/analysis.h"
#include "common/report/verdict.h"

enum { CHANGES_NAMED_MAX = 4, NAME_CELLS_MAX = 32 };

/* Each look of a saving is as far from SAME as its like among growths. */
enum look {
	GONE,
	SHRANK,
	SHRANK_TOO,
	SAME,
	GREW_TOO,
	GREW,
	NEW,
	SUSPECT_TOO,
	SUSPECT,
	LEFT,
	LOOKS
};

/* viewer/colours.js knows these classes too. */
static const struct {
	const char *colour, *meaning;
} looks[] = {
	[GONE] = { "gone", "gone" },
	[SHRANK] = { "shrank", "shrank here, by the hatched part" },
	[SHRANK_TOO] = { "shrank-too", "shrank with it" },
	[SAME] = { "same", NULL },
	[GREW_TOO] = { "grew-too", "grew with it" },
	[GREW] = { "grew", "grew here" },
	[NEW] = { "new", "new" },
	[SUSPECT_TOO] = { "suspect-too", "may have grown with it" },
	[SUSPECT] = { "suspect", "may have grown here" },
	[LEFT] = { "left", "old call path of what was lost" },
};

static const char *const meanings_of_same[] = {
	[METHOD_EXACT] = "the same, or nearly",
	[METHOD_SAMPLING] = "within sampling error: too few runs to test",
	[METHOD_TEST] = "within the noise between runs",
};

/* What is known of a key: the change that enters at it, and the node that has most of that. */
struct entry {
	const struct finding *finding;
	uint32_t node;
	struct count most;
	bool is_suspect;
	bool goes_first; /* It is a growth that the verdict rests on. */
};

static int
sign_of(const struct count *counts)
{
	return count_compare(counts[AFTER], counts[BEFORE]);
}

static int
direction(enum look look)
{
	return ORDER(look, SAME);
}

/*
 * A change that enters at a function's total is made of its callees' changes, however small each
 * is. So a node is passed a pale look by its caller, or SAME, and sets the one for its callees.
 */
static enum look
judge(const struct flame *f, uint32_t node, struct entry *e, uint8_t *passed)
{
	const struct changes *ch = f->changes;
	const uint32_t key = flame_key(f, node);
	const struct count *of_key = ch->means.at[key].total;
	const bool one_sided = count_is_zero(of_key[BEFORE]) || count_is_zero(of_key[AFTER]),
		   by_self = e->finding != NULL && e->finding->quantity == SELF;
	struct count total[COLUMNS], self[COLUMNS];

	flame_total(f, node, total);
	flame_self(f, node, self);
	const struct count *own = by_self ? self : total;

	if (e->finding != NULL && sign_of(own) == sign_of(e->finding->mean)) {
		if (count_compare(heaviness(own), e->most) > 0 && !flame_has_left(f, node)) {
			e->node = node;
			e->most = heaviness(own);
		}
		*passed = (uint8_t)(e->is_suspect ? SUSPECT_TOO : SAME + sign_of(own));
		if (by_self && !one_sided)
			*passed = SAME;
		return e->is_suspect ? SUSPECT
				     : (enum look)(SAME + sign_of(own) * (one_sided ? 3 : 2));
	}
	const bool real = changes_of_part(ch, key, total) != 0 ||
	    (one_sided && (ch->of_key[key].total != 0 || ch->method == METHOD_EXACT));

	if (direction(*passed) != sign_of(total))
		*passed = SAME;
	if (!real && (*passed == SAME || *passed == SUSPECT_TOO))
		return *passed;
	return (enum look)(SAME + sign_of(total) * (one_sided ? 3 : 1));
}

/* The callers that grew with a suspect lead the eye to it. */
static void
mark_callers_of_suspects(const struct flame *f, uint8_t *look)
{
	for (size_t node = f->nodes.len - 1; node > 0; node--) {
		const uint32_t parent = f->nodes.at[node].parent;
		struct count total[COLUMNS];

		if (look[node] < SUSPECT_TOO || look[parent] != SAME)
			continue;
		flame_total(f, parent, total);
		if (sign_of(total) > 0)
			look[parent] = SUSPECT_TOO;
	}
}

static void
widen(struct flame *f, const uint8_t *look)
{
	for (size_t node = 0; node < f->nodes.len; node++)
		f->nodes.at[node].width = 0;
	for (size_t node = f->nodes.len - 1; node > 0; node--) {
		struct flame_node *n = &f->nodes.at[node];
		struct count self[COLUMNS];

		flame_self(f, node, self);
		n->width += count_real(
		    look[node] < SAME ? count_max(self[BEFORE], self[AFTER]) : self[AFTER]);
		f->nodes.at[n->parent].width += n->width;
	}
}

/* A change that no one frame shows leads to the function's callers. */
static void
name_change(struct heading_item *item, const struct flame *f, const struct entry *e)
{
	const struct finding *found = e->finding;
	struct label l = { 0 };

	label_set(&l, f, found->label);
	label_fit(&item->text, buf_text(&l.text), l.stem, NAME_CELLS_MAX);
	if (found->quantity != TOTAL)
		buf_printf(&item->text, " %s", quantity_names[found->quantity]);
	buf_add_byte(&item->text, ' ');
	flame_add_change(&item->text, f, found->mean);
	if (e->is_suspect)
		buf_add_string(&item->text, ", not confirmed");
	if (e->node != 0)
		buf_printf(
		    &item->target, "#zoom=%u&select=%u", (unsigned)e->node, (unsigned)e->node);
	else
		buf_printf(
		    &item->target, "#callers=%u&select=0", (unsigned)f->rank_of_key[found->label]);
	label_free(&l);
}

/* In the order of the gate and the report. */
static int
compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	if (a->goes_first != b->goes_first)
		return ORDER(b->goes_first, a->goes_first);
	return findings_compare(a->finding, b->finding);
}

/* Reorders the entries. */
static void
name_changes(struct heading *h, const struct flame *f, struct entry *entries, size_t keys)
{
	size_t n = 0;

	for (size_t key = 0; key < keys; key++)
		if (entries[key].finding != NULL)
			entries[n++] = entries[key];
	array_sort(entries, n, sizeof(*entries), compare_entries);
	buf_add_string(heading_add_plain(&h->changes),
	    n == 0 ? "No function stands out as changed." : "Largest changes:");
	for (size_t i = 0; i < n; i++) {
		const struct entry *e = &entries[i];
		const char *of_function =
		    looks[e->is_suspect ? SUSPECT : SAME + 2 * sign_of(e->finding->mean)].colour;

		if (i == CHANGES_NAMED_MAX) {
			struct heading_item *more = heading_add(&h->changes, "");

			buf_printf(&more->text, "and %zu more", n - i);
			buf_add_string(&more->target, HEADING_MORE);
		}
		name_change(heading_add(&h->changes,
				e->node != 0 ? f->nodes.at[e->node].colour : of_function),
		    f, e);
		VEC_LAST(h->changes).is_extra = i >= CHANGES_NAMED_MAX;
	}
}

/* In recordings of fixed length the rise is real. What is in doubt is whether it is the cause. */
static void
enter_findings(struct entry *entries, const struct changes *ch, const struct findings *list)
{
	for (const struct finding *found = list->at; found < VEC_END(*list); found++)
		if (found->label != NONE)
			entries[found->label] = (struct entry){ .finding = found,
				.is_suspect = !found->is_confirmed && !ch->fixed_length,
				.goes_first = list == &ch->grown && ch->verdict != VERDICT_NONE };
}

/* The script's other views may use colours that the graph does not. */
static void
make_legend(struct heading *h, const bool *used, enum method method)
{
	static const enum look order[] = { NEW, GREW, GREW_TOO, SUSPECT, SUSPECT_TOO, GONE, SHRANK,
		SHRANK_TOO, LEFT };

	buf_add_string(heading_add_plain(&h->legend), "Colours:");
	for (const enum look *look = order; look < order + LENGTH(order); look++) {
		struct heading_item *item = heading_add(&h->legend, looks[*look].colour);

		buf_add_string(&item->text, looks[*look].meaning);
		item->is_extra = !used[*look];
	}
	buf_add_string(
	    &heading_add(&h->legend, looks[SAME].colour)->text, meanings_of_same[method]);
}

static enum look
judge_whole(const struct changes *ch)
{
	if (ch->of_whole == 0 && ch->grown.len > 0 && VEC_LAST(ch->grown).label == NONE)
		return SUSPECT_TOO;
	return (enum look)(SAME + ch->of_whole);
}

void
verdicts_colour(struct flame *f, struct heading *h)
{
	const struct changes *ch = f->changes;
	const size_t keys = intern_count(&f->grouping->keys);
	struct entry *entries = mem_zeroed(keys, sizeof(*entries));
	uint8_t *look = mem_zeroed(f->nodes.len, sizeof(*look));
	uint8_t *passed = mem_zeroed(f->nodes.len, sizeof(*passed));
	bool used[LOOKS] = { false };

	enter_findings(entries, ch, &ch->fallen);
	enter_findings(entries, ch, &ch->grown);
	look[0] = (uint8_t)judge_whole(ch);
	passed[0] = SAME;
	for (uint32_t node = 1; node < f->nodes.len; node++) {
		passed[node] = passed[f->nodes.at[node].parent];
		look[node] = (uint8_t)judge(f, node, &entries[flame_key(f, node)], &passed[node]);
		/* Its weight is compared where it went. */
		if (flame_has_left(f, node))
			look[node] = SAME;
	}
	mark_callers_of_suspects(f, look);
	widen(f, look);
	for (uint32_t node = 0; node < f->nodes.len; node++) {
		if (flame_has_left(f, node) && f->nodes.at[node].width > 0)
			look[node] = LEFT;
		f->nodes.at[node].colour = looks[look[node]].colour;
		used[look[node]] |= f->nodes.at[node].width > 0;
	}
	name_changes(h, f, entries, keys);
	make_legend(h, used, ch->method);
	free(entries);
	free(look);
	free(passed);
}
