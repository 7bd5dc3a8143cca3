#include "cmd/folded2svg/heading.h"

#include "cmd/folded2svg/label.h"
#include "common/base/compare.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

enum { LEGEND_PACKAGES_MAX = 8 };

/* How much of the picture a package covers. */
struct area {
	long double size;
	struct text name;
	uint32_t owner;
};

static struct buf *
add_item(struct heading_items *items, struct colour colour)
{
	VEC_PUSH(*items, (struct heading_item){ .colour = colour });
	return &VEC_LAST(*items).text;
}

struct buf *
heading_add_plain(struct heading_items *items)
{
	return add_item(items, (struct colour){ "" });
}

static void
add_total(struct heading *h, const struct flame *f)
{
	const char *kind = f->header->sides[f->diff ? AFTER : BEFORE].kind;
	struct buf *out = heading_add_plain(&h->facts);

	buf_add_string(out, "Total");
	if (kind[0] != '\0' && f->header->unit != UNIT_SAMPLES) {
		buf_add_byte(out, ' ');
		escape_visible(out, text_of(kind), HEADER_KIND_MAX);
	}
	buf_add_string(out, ": ");
	if (f->diff)
		flame_add_change(out, f, f->model->total);
	else
		flame_add_weight(out, f, f->model->total[BEFORE]);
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
	const enum unit unit = f->header->unit;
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
	const struct header_side *first = &f->header->sides[BEFORE], *last = first + f->diff;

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
add_facts(struct heading *h, const struct flame *f, const size_t *runs)
{
	add_total(h, f);
	if (runs[BEFORE] > 1 || runs[AFTER] > 1)
		buf_printf(heading_add_plain(&h->facts), "means of %zu and %zu runs", runs[BEFORE],
		    runs[AFTER]);
	add_figures(h, f);
}

/* The steps read as one scale: text, then the colours from blue to red, then text. */
static void
add_change_legend(struct heading *h, const struct flame *f)
{
	buf_add_string(heading_add_plain(&h->legend), "shrank");
	for (int step = -CHANGE_STEPS; step <= CHANGE_STEPS; step++) {
		struct buf *out = add_item(&h->legend, flame_change_colour(step));

		if (step == 0)
			buf_add_string(out, "same");
		else if (abs(step) == 1)
			buf_printf(out, "<%u%%", flame_change_steps[1]);
		else
			buf_printf(out, "%+d%%",
			    (int)flame_change_steps[abs(step) - 1] * (step > 0 ? 1 : -1));
	}
	buf_add_string(heading_add_plain(&h->legend), "grew, as a share of the whole");
	if (!count_is_zero(flame_weight(f, 0, GRAPH_VANISHED))) {
		struct buf *out = add_item(&h->legend, (struct colour){ "context" });

		buf_add_string(out, "vanished, at right: ");
		flame_add_weight(out, f, flame_weight(f, 0, GRAPH_VANISHED));
	}
}

static int
compare_areas(const void *left, const void *right)
{
	const struct area *a = left, *b = right;

	return a->size != b->size ? ORDER(b->size, a->size) : text_compare(a->name, b->name);
}

static void
add_owner(struct heading *h, const struct flame *f, const struct area *a)
{
	if (a->size > 0)
		owners_add_name(add_item(&h->legend, owners_colour(&f->owners, a->owner)),
		    &f->owners, a->owner);
}

static void
add_owner_legend(struct heading *h, const struct flame *f)
{
	const uint32_t n = owners_count(&f->owners);
	struct area *areas = mem_zeroed(n, sizeof(*areas));
	size_t packages = 0;

	for (size_t node = 1; node < f->nodes.len; node++)
		areas[f->nodes.at[node].owner].size +=
		    count_real(flame_weight(f, node, GRAPH_MAIN));
	for (uint32_t i = 0; i < n; i++) {
		areas[i].owner = i;
		if (i < OWNER_PACKAGES) {
			add_owner(h, f, &areas[i]);
			continue;
		}
		areas[i].name = intern_text(&f->owners.packages, i - OWNER_PACKAGES);
		packages += areas[i].size > 0;
	}
	array_sort(areas + OWNER_PACKAGES, n - OWNER_PACKAGES, sizeof(*areas), compare_areas);
	const size_t shown = packages > LEGEND_PACKAGES_MAX + 1 ? LEGEND_PACKAGES_MAX : packages;

	for (size_t i = 0; i < shown; i++)
		add_owner(h, f, &areas[OWNER_PACKAGES + i]);
	if (shown < packages)
		buf_printf(
		    heading_add_plain(&h->legend), "and %zu more packages", packages - shown);
	free(areas);
}

void
heading_make(struct heading *h, const struct flame *f, const char *title, const size_t *runs)
{
	if (title == NULL)
		title = f->diff ? "Differential flame graph" : "Flame graph";
	escape_visible(&h->title, text_of(title), LABEL_BYTES_MAX);
	if (f->nodes.len == 1) {
		buf_add_string(heading_add_plain(&h->facts), "No stacks: the profile is empty.");
		return;
	}
	add_facts(h, f, runs);
	if (f->diff)
		add_change_legend(h, f);
	else
		add_owner_legend(h, f);
}

void
heading_free_items(struct heading_items *items)
{
	for (size_t i = 0; i < items->len; i++)
		free(items->at[i].text.at);
	free(items->at);
}

void
heading_free(struct heading *h)
{
	free(h->title.at);
	heading_free_items(&h->facts);
	heading_free_items(&h->legend);
}
