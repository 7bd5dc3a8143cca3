#include "cmd/folded2svg/owners.h"

#include "cmd/folded2svg/label.h"
#include "common/base/text_order.h"
#include "common/frame/owner.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

enum { LEGEND_MARKERS_MAX = 3 };

static const char *const kind_colours[] = { [OWNER_APP] = "app",
	[OWNER_RUNTIME] = "runtime",
	[OWNER_KERNEL] = "kernel",
	[OWNER_GC] = "gc",
	[OWNER_OTHER] = "other",
	[OWNER_PACKAGE] = "packages" };
static const char *const package_colours[] = { "p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7" };

struct share {
	double area; /* How much of the picture the owner covers. */
	struct count self;
	struct text name;
	uint32_t owner;
};

/* Goes by the frames as they were read, so that a key with no path left has an owner too. */
static uint32_t *
own_keys(struct flame *f)
{
	const struct intern *frames = &f->profile->frames;
	const struct grouping *g = f->grouping;
	uint32_t *of_key = array_ids(intern_count(&g->keys));
	struct buf name = { 0 };

	for (uint32_t i = 0; i < intern_count(frames); i++) {
		uint32_t *known = &of_key[g->key_of_frame.at[i]];

		name.len = 0;
		frame_key(&name, intern_text(frames, i),
		    g->level == LEVEL_PACKAGE ? LEVEL_PACKAGE : LEVEL_OWNER);
		const uint32_t owner = intern_add(&f->owners, buf_text(&name));

		*known = *known == NONE || *known == owner
		    ? owner
		    : intern_add(&f->owners, TEXT("(several)"));
	}
	free(name.at);
	return of_key;
}

void
owners_find(struct flame *f)
{
	f->nodes.at[0].owner = intern_add(&f->owners, TEXT(""));
	uint32_t *of_key = own_keys(f);

	for (uint32_t node = 1; node < f->nodes.len; node++) {
		struct flame_node *n = &f->nodes.at[node];
		const uint32_t own = of_key[flame_key(f, node)],
			       callers = f->nodes.at[n->parent].owner;

		n->owner = n->parent > 0 &&
			owner_is_callers(
			    intern_text(&f->owners, own), intern_text(&f->owners, callers))
		    ? callers
		    : own;
	}
	free(of_key);
}

static int
compare_areas(const void *left, const void *right)
{
	const struct share *a = left, *b = right;

	return a->area != b->area ? ORDER(b->area, a->area) : text_compare(a->name, b->name);
}

static struct share *
rank_owners(const struct flame *f)
{
	struct share *shares = mem_zeroed(intern_count(&f->owners), sizeof(*shares));

	for (uint32_t node = 1; node < f->nodes.len; node++) {
		const uint32_t owner = f->nodes.at[node].owner;
		struct count self[COLUMNS];

		flame_self(f, node, self);
		shares[owner] = (struct share){ shares[owner].area + f->nodes.at[node].width,
			count_plus(shares[owner].self, self[BEFORE]),
			intern_text(&f->owners, owner), owner };
	}
	array_sort(shares, intern_count(&f->owners), sizeof(*shares), compare_areas);
	return shares;
}

/*
 * A package asks for a colour by its name, so that it mostly keeps it from graph to graph, and
 * takes the next that is free. Returns NULL if none is.
 */
static const char *
take_colour(bool *taken, struct text name)
{
	size_t wish = 0;

	for (size_t i = 0; i < name.len; i++)
		wish = (wish * 31 + (unsigned char)name.ptr[i]) % 65521;
	for (size_t i = wish; i < wish + LENGTH(package_colours); i++) {
		if (!taken[i % LENGTH(package_colours)]) {
			taken[i % LENGTH(package_colours)] = true;
			return package_colours[i % LENGTH(package_colours)];
		}
	}
	return NULL;
}

static struct heading_item *
add_to_legend(struct heading *h, const struct flame *f, const struct share *s, const char *colour)
{
	const enum level level = f->grouping->level;
	struct heading_item *item = heading_add(&h->legend, colour);

	escape_visible(&item->text, s->name, LABEL_BYTES_MAX);
	buf_add_string(&item->target, "owner:");
	buf_add(&item->target, buf_text(&item->text));
	/* At the other levels, a key can have several owners. */
	if (level <= LEVEL_SYMBOL || level == LEVEL_OWNER) {
		buf_add_byte(&item->text, ' ');
		number_share(&item->text, s->self, f->total[BEFORE]);
	}
	return item;
}

void
owners_colour(struct flame *f, struct heading *h)
{
	const uint32_t n = intern_count(&f->owners);
	const bool has_app = intern_find(&f->owners, TEXT("(app)")) != NONE;
	const char **colours = mem_zeroed(n, sizeof(*colours));
	struct share *shares = rank_owners(f);
	bool taken[LENGTH(package_colours)] = { false };
	size_t markers = 0, unlisted = 0;

	colours[0] = kind_colours[OWNER_OTHER];
	for (const struct share *s = shares; s < shares + n && s->area > 0; s++) {
		/* In a profile of bare names, they are the application. */
		const enum owner_kind kind =
		    !has_app && TEXT_IS(s->name, FRAME_NO_FILE) ? OWNER_APP : owner_kind(s->name);
		const char *own = kind == OWNER_PACKAGE ? take_colour(taken, s->name) : NULL;

		colours[s->owner] = own != NULL ? own : kind_colours[kind];
		if (kind == OWNER_PACKAGE && own == NULL)
			unlisted++;
		else if (kind != OWNER_OTHER ||
		    (!count_is_zero(s->self) && markers++ < LEGEND_MARKERS_MAX))
			add_to_legend(h, f, s, colours[s->owner]);
	}
	if (unlisted > 0) {
		struct heading_item *more = heading_add(&h->legend, kind_colours[OWNER_PACKAGE]);

		number_things(&more->text, unlisted, "more package", "more packages");
		buf_add_string(&more->target, HEADING_MORE);
	}
	for (const struct share *s = shares; s < shares + n; s++)
		if (colours[s->owner] == kind_colours[OWNER_PACKAGE])
			add_to_legend(h, f, s, colours[s->owner])->is_extra = true;
	for (size_t node = 0; node < f->nodes.len; node++)
		f->nodes.at[node].colour = colours[f->nodes.at[node].owner];
	free(colours);
	free(shares);
}
