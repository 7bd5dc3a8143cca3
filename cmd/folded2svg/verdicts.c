#include "cmd/folded2svg/verdicts.h"

#include "cmd/folded2svg/label.h"

enum { CHANGES_NAMED_MAX = 4, NAME_CELLS_MAX = 32 };

/* Each look of a saving is as far from SAME as its like among growths. */
enum look { GONE, SHRANK, SHRANK_TOO, SAME, GREW_TOO, GREW, NEW, LOOKS };

/* viewer/profile.js knows the classes of savings. */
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
};

static int
sign_of(const struct count *counts)
{
	return count_compare(counts[AFTER], counts[BEFORE]);
}

/*
 * A change that enters at a function's total is made of its callees' changes, however small each
 * is. So a node takes its caller's sign, or 0, and gives the one for its callees.
 */
static enum look
judge(const struct flame *f, const struct changes *ch, uint32_t node, struct entry *e, int8_t *sign)
{
	const uint32_t key = flame_key(f, node);
	const struct count *of_key = ch->means.at[key].total;
	const bool one_sided = count_is_zero(of_key[BEFORE]) || count_is_zero(of_key[AFTER]),
		   by_self = e->finding != NULL && e->finding->quantity == SELF;
	struct count total[COLUMNS], self[COLUMNS];

	flame_total(f, node, total);
	flame_self(f, node, self);
	const struct count *own = by_self ? self : total;

	if (e->finding != NULL && sign_of(own) == sign_of(e->finding->mean)) {
		if (count_compare(heaviness(own), e->most) > 0)
			*e = (struct entry){ e->finding, node, heaviness(own) };
		*sign = (int8_t)(by_self && !one_sided ? 0 : sign_of(own));
		return (enum look)(SAME + sign_of(own) * (one_sided ? 3 : 2));
	}
	const bool real = changes_of_part(ch, key, total) != 0 ||
	    (one_sided && (ch->of_key[key].total != 0 || ch->method == METHOD_EXACT));

	if (*sign != sign_of(total))
		*sign = 0;
	return real || *sign != 0 ? (enum look)(SAME + sign_of(total) * (one_sided ? 3 : 1)) : SAME;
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

static void
name_change(struct heading_item *item, const struct flame *f, const struct finding *found)
{
	struct label l = { 0 };

	label_set(&l, f, found->label);
	label_fit(&item->text, buf_text(&l.text), l.stem, NAME_CELLS_MAX);
	buf_add_string(&item->text, found->quantity == SELF ? " self " : " ");
	flame_add_change(&item->text, f, found->mean);
	label_free(&l);
}

static int
compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	if (a->node == 0 || b->node == 0)
		return ORDER(b->node, a->node);
	const int order = count_compare(heaviness(b->finding->mean), heaviness(a->finding->mean));

	return order != 0 ? order : ORDER(a->node, b->node);
}

static void
name_changes(struct heading *h, const struct flame *f, struct entry *entries, size_t n)
{
	size_t found = 0;

	array_sort(entries, n, sizeof(*entries), compare_entries);
	while (found < n && entries[found].node != 0)
		found++;
	buf_add_string(heading_add_plain(&h->changes),
	    found == 0 ? "No function stands out as changed." : "Largest changes:");
	for (size_t i = 0; i < MIN(found, CHANGES_NAMED_MAX); i++) {
		struct heading_item *item =
		    heading_add(&h->changes, f->nodes.at[entries[i].node].colour);

		name_change(item, f, entries[i].finding);
		buf_printf(&item->target, "%u", (unsigned)entries[i].node);
	}
	if (found > CHANGES_NAMED_MAX)
		buf_printf(
		    heading_add_plain(&h->changes), "and %zu more", found - CHANGES_NAMED_MAX);
}

static void
name_doubts(struct heading *h, const struct flame *f, const struct changes *ch)
{
	if (ch->fixed_length)
		buf_add_string(heading_add_plain(&h->facts),
		    "equal totals: a rise or a fall may be the cause");
	for (const struct finding *unconfirmed = ch->grown.at;
	     unconfirmed < ch->grown.at + ch->grown.len && !ch->fixed_length; unconfirmed++) {
		if (unconfirmed->is_confirmed || unconfirmed->label == NONE)
			continue;
		buf_add_string(heading_add_plain(&h->changes), "Not confirmed:");
		name_change(heading_add(&h->changes, looks[SAME].colour), f, unconfirmed);
	}
}

static void
enter_findings(struct entry *entries, const struct findings *list, bool all)
{
	for (size_t i = 0; i < list->len; i++)
		if (list->at[i].label != NONE && (all || list->at[i].is_confirmed))
			entries[list->at[i].label].finding = &list->at[i];
}

static void
make_legend(struct heading *h, const bool *used, enum method method)
{
	static const enum look order[] = { NEW, GREW, GREW_TOO, GONE, SHRANK, SHRANK_TOO };

	buf_add_string(heading_add_plain(&h->legend), "Colours:");
	for (const enum look *look = order; look < order + LENGTH(order); look++)
		if (used[*look])
			buf_add_string(&heading_add(&h->legend, looks[*look].colour)->text,
			    looks[*look].meaning);
	buf_add_string(
	    &heading_add(&h->legend, looks[SAME].colour)->text, meanings_of_same[method]);
}

void
verdicts_colour(struct flame *f, struct heading *h, const struct changes *ch)
{
	const size_t keys = intern_count(&f->grouping->keys);
	struct entry *entries = mem_zeroed(keys, sizeof(*entries));
	uint8_t *look = mem_zeroed(f->nodes.len, sizeof(*look));
	int8_t *signs = mem_zeroed(f->nodes.len, sizeof(*signs));
	bool used[LOOKS] = { false };

	enter_findings(entries, &ch->fallen, true);
	enter_findings(entries, &ch->grown, ch->fixed_length);
	look[0] = (uint8_t)(SAME + ch->of_whole);
	for (uint32_t node = 0; node < f->nodes.len; node++) {
		signs[node] = signs[f->nodes.at[node].parent];
		if (node > 0)
			look[node] =
			    (uint8_t)judge(f, ch, node, &entries[flame_key(f, node)], &signs[node]);
		f->nodes.at[node].colour = looks[look[node]].colour;
		used[look[node]] = true;
	}
	widen(f, look);
	name_changes(h, f, entries, keys);
	name_doubts(h, f, ch);
	make_legend(h, used, ch->method);
	free(entries);
	free(look);
	free(signs);
}
