/*
 * Each stack belongs to one spot: its innermost function of the application, with the call by which
 * that leaves the application, if it does. A stack with no such function goes by its leaf.
 */
#include "cmd/foldmd/hot_spots.h"

#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/recording.h"
#include "common/base/arithmetic.h"
#include "common/base/text_order.h"
#include "common/frame/frame.h"
#include "common/report/escape.h"

enum { SPOTS_ALWAYS = 3, SPOTS_MAX = 5 };
/* The percentage that earns a spot one of the other places. */
#define NOTABLE count_of(5)

/* What is told of a spot: whichever has the most of its weight. */
enum detail {
	DETAIL_KEY, /* A leaf, if the spot is a call out of the application; otherwise a caller. */
	DETAIL_FRAME, /* Of the application's function, or else of the leaf: it may have a line. */
	DETAILS
};

struct part {
	struct text text;
	uint32_t id;
	struct count weight; /* 0 if there is none. */
};

struct spot {
	uint32_t app; /* The application's function that calls it, or NONE. */
	uint32_t key;
	struct count weight;
	struct part details[DETAILS];
};

struct census {
	struct pairs places; /* App and key. */
	VEC(struct spot) spots;
	struct pairs parts[DETAILS]; /* A spot, and a key or frame. */
	VEC(struct count) part_weights[DETAILS];
};

static uint32_t
key_of_node(const struct sums *p, uint32_t node)
{
	return node != NONE ? p->grouping.key_of_frame.at[tree_label(&p->profile->tree, node)]
			    : NONE;
}

static uint32_t
caller_of(const struct sums *p, uint32_t node)
{
	const uint32_t key = key_of_node(p, node);

	while (key_of_node(p, node) == key)
		node = tree_parent(&p->profile->tree, node);
	return key_of_node(p, node);
}

static void
count_part(struct census *c, enum detail detail, uint32_t spot, uint32_t id, struct count weight)
{
	const uint32_t part = pairs_add(&c->parts[detail], spot, id);

	VEC_EXTEND(c->part_weights[detail], (size_t)part + 1);
	c->part_weights[detail].at[part] = count_plus(c->part_weights[detail].at[part], weight);
}

/* Returns the node that the innermost function of the application calls in a stack, or NONE. */
static uint32_t
find_call_out(const struct sums *p, uint32_t node)
{
	for (uint32_t callee = NONE; node != NONE; node = tree_parent(&p->profile->tree, node)) {
		if (p->functions[key_of_node(p, node)].is_app)
			return callee;
		callee = node;
	}
	return NONE;
}

static void
count_stack(struct census *c, const struct sums *p, uint32_t leaf, struct count weight)
{
	const uint32_t callee = find_call_out(p, leaf);
	const uint32_t caller = callee != NONE ? tree_parent(&p->profile->tree, callee) : NONE;
	const uint32_t app = key_of_node(p, caller),
		       key = key_of_node(p, callee != NONE ? callee : leaf);
	const uint32_t spot = pairs_add(&c->places, app, key);
	const uint32_t other = callee != NONE ? key_of_node(p, leaf) : caller_of(p, leaf);

	if (spot == c->spots.len)
		VEC_PUSH(c->spots, (struct spot){ .app = app, .key = key });
	c->spots.at[spot].weight = count_plus(c->spots.at[spot].weight, weight);
	if (other != NONE)
		count_part(c, DETAIL_KEY, spot, other, weight);
	count_part(c, DETAIL_FRAME, spot,
	    tree_label(&p->profile->tree, callee != NONE ? caller : leaf), weight);
}

static int
compare_keys(const struct sums *p, uint32_t a, uint32_t b)
{
	return a == NONE || b == NONE ? ORDER(a == NONE, b == NONE)
				      : text_compare(sums_key(p, a), sums_key(p, b));
}

static void
choose_detail(struct census *c, enum detail detail, const struct intern *texts)
{
	for (size_t i = 0; i < c->parts[detail].len; i++) {
		const struct pair pair = c->parts[detail].at[i];
		const struct part part = { intern_text(texts, pair.second), pair.second,
			c->part_weights[detail].at[i] };
		struct part *best = &c->spots.at[pair.first].details[detail];
		const int order = count_compare(part.weight, best->weight);

		if (order > 0 || (order == 0 && text_compare(part.text, best->text) < 0))
			*best = part;
	}
	pairs_free(&c->parts[detail]);
	free(c->part_weights[detail].at);
}

static bool
is_heavier(const struct sums *p, const struct spot *a, const struct spot *b)
{
	const int order = count_compare(b->weight, a->weight);

	return (order != 0                ? order
		       : a->key != b->key ? compare_keys(p, a->key, b->key)
					  : compare_keys(p, a->app, b->app)) < 0;
}

static void
bring_heaviest_first(const struct sums *p, struct spot *spots, size_t n)
{
	size_t best = 0;

	for (size_t i = 1; i < n; i++)
		best = is_heavier(p, &spots[i], &spots[best]) ? i : best;
	const struct spot heaviest = spots[best];

	spots[best] = spots[0];
	spots[0] = heaviest;
}

static bool
holds(const struct spot *s, enum detail detail, uint64_t percent)
{
	return !count_under_percent(s->details[detail].weight, count_of(percent), s->weight);
}

/* Where frames have the line that was running, the reader gets the one with most of the weight. */
static void
add_function(struct buf *out, const struct report *r, const struct spot *s, uint32_t key)
{
	const struct sums *p = r->sums;
	const bool has_line = p->grouping.level == LEVEL_FUNCTION && !p->grouping.merges.at[key] &&
	    holds(s, DETAIL_FRAME, 50);

	cells_introduce(out, r, has_line ? s->details[DETAIL_FRAME].text : sums_key(p, key));
}

static void
add_call_out(struct buf *out, const struct report *r, const struct spot *s)
{
	const struct sums *p = r->sums;
	const struct part *leaf = &s->details[DETAIL_KEY];
	const uint32_t owner = p->functions[s->key].owner;

	buf_add_string(out, leaf->id == s->key && holds(s, DETAIL_KEY, 95) ? "in " : "under ");
	cells_mention(out, r, s->key);
	if (owner != NONE && p->grouping.level < LEVEL_FILE &&
	    !text_starts(intern_text(&p->owners.keys, owner), TEXT("("))) {
		buf_add_string(out, " (");
		escape_code(out, intern_text(&p->owners.keys, owner), cells_name_limit(r), false);
		buf_add_byte(out, ')');
	}
	buf_add_string(out, ", called by ");
	add_function(out, r, s, s->app);
	if (leaf->id == s->key || !holds(s, DETAIL_KEY, 15))
		return;
	buf_add_string(out, "; ");
	if (count_compare(leaf->weight, s->weight) == 0)
		buf_add_string(out, "all");
	else
		cells_weight(out, r, leaf->weight);
	buf_add_string(out, " of that in ");
	cells_mention(out, r, leaf->id);
}

static void
add_leaf(struct buf *out, const struct report *r, const struct spot *s)
{
	buf_add_string(out, "in ");
	add_function(out, r, s, s->key);
	if (!holds(s, DETAIL_KEY, 50) || TEXT_IS(s->details[DETAIL_KEY].text, FRAME_UNKNOWN))
		return;
	buf_add_string(out, holds(s, DETAIL_KEY, 95) ? ", called by " : ", mostly called by ");
	cells_mention(out, r, s->details[DETAIL_KEY].id);
}

static void
render(struct buf *out, const struct report *r, const struct section *section, size_t n)
{
	const struct spot *spots = section->data;

	for (const struct spot *s = spots; s < spots + n; s++) {
		buf_add_string(out, "- **");
		cells_share(out, r, s->weight);
		buf_add_string(out, "** (");
		cells_weight(out, r, s->weight);
		buf_add_string(out, recording_is_memory(r) ? ") is allocated " : ") is ");
		(s->app != NONE ? add_call_out : add_leaf)(out, r, s);
		buf_add_byte(out, '\n');
	}
}

void
hot_spots_plan(struct report *r, struct section s)
{
	const struct call_tree *tree = &r->sums->profile->tree;
	struct census c = { 0 };

	for (size_t i = 0; i < tree->ends.len; i++)
		if (!count_is_zero(tree->ends.at[i].self[0]))
			count_stack(&c, r->sums, tree->ends.at[i].node, tree->ends.at[i].self[0]);
	choose_detail(&c, DETAIL_KEY, &r->sums->grouping.keys);
	choose_detail(&c, DETAIL_FRAME, &r->sums->profile->frames);
	pairs_free(&c.places);
	for (; s.available < MIN(c.spots.len, SPOTS_MAX); s.available++) {
		struct spot *next = &c.spots.at[s.available];

		bring_heaviest_first(r->sums, next, c.spots.len - s.available);
		if (s.available >= SPOTS_ALWAYS &&
		    count_under_percent(next->weight, NOTABLE, r->sums->total[0]))
			break;
	}
	s.render = render;
	s.data = c.spots.at;
	s.fewest = 2;
	report_add(r, s, r->rows);
}
