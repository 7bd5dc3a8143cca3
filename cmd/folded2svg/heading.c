#include "cmd/folded2svg/heading.h"

#include "cmd/folded2svg/label.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"
#include "common/report/verdict.h"

struct heading_item *
heading_add(struct heading_items *items, const char *colour)
{
	VEC_PUSH(*items, (struct heading_item){ .colour = colour });
	return &VEC_LAST(*items);
}

struct buf *
heading_add_plain(struct heading_items *items)
{
	return &heading_add(items, "")->text;
}

static void
add_total(struct heading *h, const struct flame *f)
{
	const char *kind = f->profile->header->sides[f->profile->columns - 1].kind;
	struct buf *out = heading_add_plain(&h->facts);

	buf_add_string(out, "Total");
	if (kind[0] != '\0' && f->profile->header->unit != UNIT_SAMPLES) {
		buf_add_byte(out, ' ');
		escape_visible(out, text_of(kind), HEADER_KIND_MAX);
	}
	buf_add_string(out, ": ");
	if (f->changes != NULL) {
		flame_add_sides(out, f, f->total);
		flame_add_change(heading_add_plain(&h->facts), f, f->total);
	} else {
		flame_add_weight(out, f, f->total[BEFORE]);
	}
}

/* Appends "1 s", or "1 s -> 2 s" if the two do not read the same. */
static void
add_sides(struct buf *out, struct count before, struct count after, enum unit unit)
{
	struct buf second = { 0 };
	const size_t start = out->len;

	number_weight(out, before, unit);
	number_weight(&second, after, unit);
	if (!text_equal(text_from(buf_text(out), start), buf_text(&second)))
		buf_printf(out, " " ARROW " %s", buf_string(&second));
	free(second.at);
}

static void
add_figures(struct heading *h, const struct flame *f)
{
	const enum unit unit = f->profile->header->unit;
	const struct {
		const char *prefix, *suffix;
		enum unit unit;
		bool plural;
	} forms[] = {
		[FIGURE_SAMPLES] = { "", " sample", UNIT_NONE, true },
		[FIGURE_DURATION_US] = { "over ", "", UNIT_US, false },
		[FIGURE_INTERVAL_US] = { "every ", "", UNIT_US, false },
		[FIGURE_IDLE] = { "", " idle, left out", unit, false },
		[FIGURE_THREADS] = { "", " thread", UNIT_NONE, true },
	};
	const struct header_side *first = &f->profile->header->sides[BEFORE],
				 *last = first + f->profile->columns - 1;

	for (size_t i = 0; i < LENGTH(forms); i++) {
		if (!first->has[i] || !last->has[i] ||
		    (i == FIGURE_SAMPLES && unit == UNIT_SAMPLES) ||
		    count_is_zero(count_max(first->figure[i], last->figure[i])))
			continue;
		struct buf *out = heading_add_plain(&h->facts);

		buf_add_string(out, forms[i].prefix);
		add_sides(out, first->figure[i], last->figure[i], forms[i].unit);
		buf_add_string(out, forms[i].suffix);
		if (forms[i].plural && count_compare(last->figure[i], count_of(1)) != 0)
			buf_add_byte(out, 's');
	}
}

static void
add_key(struct buf *out, const void *flame, uint32_t key)
{
	struct label l = { 0 };

	label_set(&l, flame, key);
	buf_add(out, buf_text(&l.text));
	label_free(&l);
}

/* The function may have nothing to say. */
static void
add_sentence(
    struct heading *h, const struct changes *ch, void (*add)(struct buf *, const struct changes *))
{
	struct buf *out = heading_add_plain(&h->verdict);

	add(out, ch);
	h->verdict.len -= out->len == 0;
}

static void
add_verdict(struct heading *h, const struct flame *f)
{
	static const char *const colours[] = { [VERDICT_OK] = "same",
		[VERDICT_INCONCLUSIVE] = "suspect",
		[VERDICT_REGRESSION] = "grew" };
	const struct changes *ch = f->changes;

	if (ch->verdict != VERDICT_NONE) {
		buf_printf(&heading_add(&h->verdict, colours[ch->verdict])->text, "Verdict: %s.",
		    verdict_names[ch->verdict]);
		add_sentence(h, ch, verdict_add_meaning);
	}
	add_sentence(h, ch, verdict_add_interval);
	add_sentence(h, ch, verdict_add_alike);
	if (ch->fixed_length)
		verdict_add_fixed_length(heading_add_plain(&h->verdict), ch, add_key, f);
	if (ch->verdict == VERDICT_INCONCLUSIVE)
		add_sentence(h, ch, verdict_add_advice);
}

void
heading_make(struct heading *h, const struct flame *f, const char *title)
{
	const size_t *runs = f->profile->n;

	if (title == NULL)
		title = f->changes != NULL ? "Differential flame graph" : "Flame graph";
	escape_visible(&h->title, text_of(title), LABEL_BYTES_MAX);
	if (f->nodes.len == 1) {
		buf_add_string(heading_add_plain(&h->facts), "No stacks: the profile is empty.");
		return;
	}
	add_total(h, f);
	if (f->changes != NULL && f->changes->comparison->has_ignored)
		buf_add_string(heading_add_plain(&h->facts), "without the ignored stacks");
	if (runs[BEFORE] > 1 || runs[AFTER] > 1)
		buf_printf(heading_add_plain(&h->facts), "means of %zu and %zu runs", runs[BEFORE],
		    runs[AFTER]);
	add_figures(h, f);
	if (f->changes != NULL)
		add_verdict(h, f);
}

void
heading_free_items(struct heading_items *items)
{
	for (size_t i = 0; i < items->len; i++) {
		free(items->at[i].text.at);
		free(items->at[i].target.at);
	}
	free(items->at);
}

void
heading_free(struct heading *h)
{
	free(h->title.at);
	heading_free_items(&h->facts);
	heading_free_items(&h->verdict);
	heading_free_items(&h->changes);
	heading_free_items(&h->legend);
}
