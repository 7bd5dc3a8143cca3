#include "cmd/cpuprof2folded/dialect.h"

/* Bun's times count from 1970, and V8's from when the machine started. */
#define UNIX_TIME_US 1e15
#define BUN_MAX_GAP 10
#define HERMES_ROOT "[root]"

static struct frame
frame_at(const struct dialect *d, uint32_t node)
{
	return callframe_get(d->frames, d->profile->nodes.at[node].frame);
}

static bool
is_top(const struct cpuprofile *p, uint32_t node)
{
	return p->nodes.at[node].parent == NONE && p->nodes.at[node].frame != NONE;
}

/*
 * A root is known by its usual name, wherever it is listed. Failing that it is the first node,
 * unless that is a function beside others, as in a file that has only the trees under the root.
 */
static uint32_t
find_root(const struct dialect *d)
{
	const struct cpuprofile *p = d->profile;
	size_t tops = 0;

	for (uint32_t node = 0; node < p->nodes.len; node++) {
		if (!is_top(p, node))
			continue;
		if (TEXT_IS(frame_at(d, node).name, "(root)") ||
		    TEXT_IS(frame_at(d, node).name, HERMES_ROOT))
			return node;
		tops++;
	}
	if (p->kind == PROFILE_HERMES || p->kind == PROFILE_HEAP || !p->has_first ||
	    !is_top(p, p->first))
		return NONE;
	return tops == 1 || frame_at(d, p->first).path.len == 0 ? p->first : NONE;
}

bool
dialect_is_root(const struct dialect *d, uint32_t node)
{
	return is_top(d->profile, node) && d->profile->nodes.at[node].frame == d->root_frame;
}

/* A program's own function may be called "(idle)", but it has a place, or a caller. */
static bool
is_state(const struct dialect *d, uint32_t node, struct text name)
{
	const struct node *n = &d->profile->nodes.at[node];

	if (n->frame == NONE ||
	    (n->parent == NONE ? d->root_frame != NONE : !dialect_is_root(d, n->parent)))
		return false;
	const struct frame f = frame_at(d, node);
	return text_equal(f.name, name) && f.path.len == 0 &&
	    f.line < (d->profile->kind == PROFILE_LEGACY);
}

bool
dialect_is_idle(const struct dialect *d, uint32_t node)
{
	if (d->profile->kind == PROFILE_HEAP)
		return false;
	return dialect_is_root(d, node) ? d->root_is_idle : is_state(d, node, TEXT(FRAME_IDLE));
}

static bool
is_bun(const struct dialect *d)
{
	const struct cpuprofile *p = d->profile;

	if (p->kind != PROFILE_V8 || p->nested || p->start < UNIX_TIME_US || d->root_is_idle)
		return false;
	for (uint32_t node = 0; node < p->nodes.len; node++)
		if (is_state(d, node, TEXT(FRAME_IDLE)) || is_state(d, node, TEXT("(program)")))
			return false;
	return true;
}

struct dialect
dialect_of(const struct cpuprofile *p, const struct callframes *frames)
{
	struct dialect d = { .shift = p->kind != PROFILE_LEGACY && p->kind != PROFILE_HERMES,
		.root_frame = NONE,
		.profile = p,
		.frames = frames };
	const uint32_t root = find_root(&d);

	if (root != NONE) {
		d.root_frame = p->nodes.at[root].frame;
		d.root_is_idle = TEXT_IS(frame_at(&d, root).name, HERMES_ROOT);
	}
	if (is_bun(&d)) {
		d.max_gap = BUN_MAX_GAP;
		d.why_gaps = "Bun takes no samples while idle, so ";
		/* The versions that write ticks also give positions as V8 does. */
		d.executed_lines = !p->has_ticks;
		d.shift = p->has_ticks;
	}
	return d;
}
