#include "cmd/folded2svg/moves.h"

/* A frame stands for several if it has this much of their weight. */
#define NEARLY_ALL 0.9

/* Frames with a new call path, any of which a base frame could have become. */
struct choice {
	double sum, most;
	uint32_t heaviest;
};

struct finder {
	const struct flame *flame;
	uint32_t *anchor;   /* By node: its nearest caller whose function both sides have. */
	struct pairs calls; /* An anchor and a key. */
	VEC(struct choice) of_call;
	uint32_t *of_key; /* The first frame with a new path that has nearly all of it, or NONE. */
};

static bool
is_on_both(const struct count *counts)
{
	return !count_is_zero(counts[BEFORE]) && !count_is_zero(counts[AFTER]);
}

static const struct count *
function_total(const struct finder *s, uint32_t node)
{
	return s->flame->changes->means.at[flame_key(s->flame, node)].total;
}

static bool
has_nearly_all(const struct finder *s, uint32_t node, const struct count *total, size_t side)
{
	return count_real(total[side]) >= NEARLY_ALL * count_real(function_total(s, node)[side]);
}

static void
list_choices(struct finder *s)
{
	const struct flame *f = s->flame;

	for (uint32_t node = 1; node < f->nodes.len; node++) {
		const uint32_t parent = f->nodes.at[node].parent, key = flame_key(f, node);
		struct count total[COLUMNS];

		s->anchor[node] = parent == 0 || is_on_both(function_total(s, parent))
		    ? parent
		    : s->anchor[parent];
		flame_total(f, node, total);
		if (!count_is_zero(total[BEFORE]) || !is_on_both(function_total(s, node)))
			continue;
		const uint32_t call = pairs_add(&s->calls, s->anchor[node], key);
		const double weight = count_real(total[AFTER]);

		VEC_EXTEND(s->of_call, (size_t)call + 1);
		struct choice *c = &s->of_call.at[call];

		*c = (struct choice){ c->sum + weight, MAX(c->most, weight),
			weight > c->most ? node : c->heaviest };
		if (s->of_key[key] == NONE && has_nearly_all(s, node, total, AFTER))
			s->of_key[key] = node;
	}
}

/*
 * A base frame became the one that the same caller reaches, through whatever functions only one
 * side has. Failing that, a function that has one main call path on each side moved between them.
 */
static uint32_t
destination(const struct finder *s, uint32_t node, const struct count *total)
{
	const struct flame *f = s->flame;
	const uint32_t key = flame_key(f, node), anchor = s->anchor[node], main = s->of_key[key];
	const uint32_t call =
	    pairs_find(&s->calls, flame_has_left(f, anchor) ? f->moves[anchor].to : anchor, key);

	if (call < s->of_call.len &&
	    s->of_call.at[call].most >= NEARLY_ALL * s->of_call.at[call].sum)
		return s->of_call.at[call].heaviest;
	return main != NONE && !flame_has_come(f, main) && has_nearly_all(s, node, total, BEFORE)
	    ? main
	    : NONE;
}

void
moves_find(struct flame *f)
{
	struct finder s = { f, .anchor = array_ids(f->nodes.len),
		.of_key = array_ids(intern_count(&f->grouping->keys)) };

	list_choices(&s);
	f->moves = mem_zeroed(f->nodes.len, sizeof(*f->moves));
	for (uint32_t node = 1; node < f->nodes.len; node++) {
		const uint32_t source = f->nodes.at[node].source;
		struct count self[COLUMNS], total[COLUMNS];

		flame_total(f, node, total);
		const uint32_t to =
		    count_is_zero(total[AFTER]) ? destination(&s, node, total) : NONE;

		if (to == NONE)
			continue;
		tree_self(&f->profile->tree, source, self);
		tree_total(&f->profile->tree, source, total);
		f->moves[node].to = to;
		f->moves[to].self = count_plus(f->moves[to].self, self[BEFORE]);
		f->moves[to].total = count_plus(f->moves[to].total, total[BEFORE]);
	}
	free(s.anchor);
	pairs_free(&s.calls);
	free(s.of_call.at);
	free(s.of_key);
}
