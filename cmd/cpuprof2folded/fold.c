#include "cmd/cpuprof2folded/fold.h"

#include "cmd/cpuprof2folded/dialect.h"
#include "cmd/cpuprof2folded/weigh.h"
#include "common/base/array.h"
#include "common/convert/source_tree.h"
#include "common/frame/path.h"

struct folding {
	struct fold_state *state;
	const struct cpuprofile *profile;
	struct dialect dialect;
	struct source_tree tree;
	uint32_t stray; /* Past the last node: the parent of those that have lost theirs. */
	bool lost;
	struct ids leaf_of; /* By node, with --lines. */
};

/* The path is valid until the next call. */
static struct frame
frame_of(struct folding *g, uint32_t id)
{
	struct fold_state *state = g->state;
	struct frame f = callframe_get(&state->frames, id);
	const int64_t shift = g->dialect.shift;
	const bool has_column = !g->dialect.executed_lines && !state->settings->by_line;

	state->path.len = 0;
	path_from_url(&state->path, f.path);
	f.path = buf_text(&state->path);
	f.line = f.line + shift > 0 ? f.line + shift : NO_POSITION;
	f.column = f.column + shift > 0 && has_column ? f.column + shift : NO_POSITION;
	return f;
}

static uint32_t
parent_of(void *context, uint32_t node)
{
	const struct folding *g = context;

	if (node == g->stray || g->profile->nodes.at[node].frame == NONE)
		return NONE;
	const uint32_t parent = g->profile->nodes.at[node].parent;
	return parent == NONE && g->dialect.root_frame != NONE &&
		!dialect_is_root(&g->dialect, node)
	    ? g->stray
	    : parent;
}

static uint32_t
label_of(void *context, uint32_t node)
{
	struct folding *g = context;
	struct fold_state *state = g->state;
	const uint32_t id = node == g->stray ? NONE : g->profile->nodes.at[node].frame;

	if (id == NONE) {
		g->lost = true;
		return stacks_named(g->tree.stacks, TEXT(FRAME_UNKNOWN));
	}
	if (dialect_is_root(&g->dialect, node))
		return NONE;
	if (id_map_get(&state->label_of, id) == NONE) {
		const struct frame f = frame_of(g, id);

		(void)id_map_set(&state->label_of, id, stacks_label(g->tree.stacks, &f));
	}
	return state->label_of.at[id];
}

static int
by_node_and_line(const void *left, const void *right)
{
	const struct tick *a = left, *b = right;

	return a->node != b->node ? ORDER(a->node, b->node) : ORDER(a->line, b->line);
}

static bool
is_before_node(const void *tick, const void *node)
{
	return ((const struct tick *)tick)->node < *(const uint32_t *)node;
}

/* Returns the stack of a stand-in for the node's lines, or NONE if it has no ticks. */
static uint32_t
leaf_by_line(struct folding *g, uint32_t node)
{
	const struct cpuprofile *p = g->profile;
	struct lines *lines = &g->state->settings->lines;
	size_t i = VEC_SEARCH(p->ticks, &node, is_before_node);

	if (i == p->ticks.len || p->ticks.at[i].node != node ||
	    id_map_get(&g->leaf_of, node) != NONE)
		return id_map_get(&g->leaf_of, node);
	const uint32_t caller = source_tree_node(&g->tree, parent_of(g, node)),
		       function = label_of(g, node);
	struct frame f = frame_of(g, p->nodes.at[node].frame);

	for (; i < p->ticks.len && p->ticks.at[i].node == node; i++) {
		f.line = p->ticks.at[i].line > 0 ? (int64_t)p->ticks.at[i].line : NO_POSITION;
		VEC_PUSH(lines->shares,
		    (struct line_share){ stacks_label(g->tree.stacks, &f), p->ticks.at[i].hits });
	}
	return id_map_set(&g->leaf_of, node,
	    stacks_child(g->tree.stacks, caller, lines_stand_in(lines, g->tree.stacks, function)));
}

/* Sets a sample's stack, and whether it is idle. */
static void
place_sample(void *context, uint32_t node, struct sample *s)
{
	struct folding *g = context;

	s->node = NONE;
	if (dialect_is_idle(&g->dialect, node)) {
		s->flags |= SAMPLE_IDLE;
		if (dialect_is_root(&g->dialect, node))
			s->node = stacks_idle(g->tree.stacks);
	}
	if (g->state->settings->by_line && !dialect_is_root(&g->dialect, node))
		s->node = leaf_by_line(g, node);
	if (s->node == NONE)
		s->node = source_tree_node(&g->tree, node);
}

/* The threads of a trace share a clock. */
static int64_t
start_of(struct fold_state *f, double microseconds)
{
	if (!f->has_origin)
		f->origin = microseconds;
	f->has_origin = true;
	const double start = (microseconds - f->origin) * 1000;

	return start > -(double)TIME_MAX && start < (double)TIME_MAX ? (int64_t)start : 0;
}

void
fold_profile(
    struct fold_state *f, struct cpuprofile *p, double start, struct text thread, struct text id)
{
	struct folding g = { .state = f,
		.profile = p,
		.dialect = dialect_of(p, &f->frames),
		.stray = (uint32_t)p->nodes.len };
	const struct settings *settings = f->settings;

	g.tree = (struct source_tree){ .parent = parent_of,
		.label = label_of,
		.context = &g,
		.stacks = f->converter->stacks };
	f->converter->self_lines |= settings->by_line && !g.dialect.executed_lines;
	if (settings->by_line)
		VEC_SORT(p->ticks, by_node_and_line);
	weigh_profile(&(struct weighing){
	    .converter = f->converter,
	    .settings = settings,
	    .profile = p,
	    .thread = { .name = thread,
		.id = id,
		.max_gap =
		    settings->max_gap_given ? settings->max_gap : count_of(g.dialect.max_gap),
		.why_gaps = g.dialect.why_gaps },
	    .start = start_of(f, start),
	    .place = place_sample,
	    .context = &g,
	});
	for (size_t i = 0; i < p->ticks.len && settings->hot_lines; i++) {
		const struct tick *t = &p->ticks.at[i];
		const uint32_t label = id_map_get(&f->label_of, p->nodes.at[t->node].frame);

		if (label != NONE &&
		    callframe_get(&f->frames, p->nodes.at[t->node].frame).path.len > 0)
			hot_lines_hit(&f->settings->hits, label, t->line, t->hits);
	}
	if (g.lost && !f->converter->lists)
		diag_warn(
		    "%s: some samples or parents name no node; their stacks start with " FRAME_UNKNOWN,
		    f->converter->file);
	source_tree_free(&g.tree);
	free(g.leaf_of.at);
}

void
fold_free(struct fold_state *f)
{
	callframes_free(&f->frames);
	free(f->label_of.at);
	free(f->path.at);
}
