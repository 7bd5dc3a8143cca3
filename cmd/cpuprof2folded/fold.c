#include "cmd/cpuprof2folded/fold.h"

#include "cmd/cpuprof2folded/weigh.h"
#include "common/base/ratio.h"
#include "common/convert/timeline.h"
#include "common/folded/path.h"

/* Bun's times count from 1970, and V8's from when the machine started. */
#define UNIX_TIME_US 1e15
#define BUN_MAX_GAP 10

struct folding {
	struct folder *folder;
	struct profile *profile;
	struct graft graft;
	/* An index past the last node: the parent of nodes that have lost theirs. */
	uint32_t stray;
	bool has_root, lost;
	bool executed_lines; /* Positions are those of samples, not of definitions. */
	bool in_nanoseconds;
};

/* Whether a node has this name, and no place that would make it a function of the program's. */
static bool
is_special(const struct folding *g, uint32_t node, struct text name)
{
	const uint32_t id = g->profile->nodes.at[node].frame;

	if (id == NONE)
		return false;
	const struct frame f = callframe_get(&g->folder->frames, id);
	return text_equal(f.name, name) && f.path.len == 0 &&
	    f.line < (g->profile->kind == PROFILE_LEGACY ? 1 : 0);
}

static bool
is_root(const struct folding *g, uint32_t node)
{
	const struct node *n = &g->profile->nodes.at[node];

	return n->parent == NONE && n->frame != NONE &&
	    text_equal(callframe_get(&g->folder->frames, n->frame).name,
		g->profile->kind == PROFILE_HERMES ? TEXT("[root]") : TEXT("(root)"));
}

static bool
is_under_root(const struct folding *g, uint32_t node, struct text name)
{
	const uint32_t parent = g->profile->nodes.at[node].parent;

	return (parent == NONE ? !g->has_root : is_root(g, parent)) && is_special(g, node, name);
}

static bool
is_bun(const struct folding *g)
{
	if (g->profile->kind != PROFILE_V8 || g->profile->nested ||
	    g->profile->start < UNIX_TIME_US)
		return false;
	for (uint32_t node = 0; node < g->profile->nodes.len; node++)
		if (is_under_root(g, node, TEXT(FRAME_IDLE)) ||
		    is_under_root(g, node, TEXT("(program)")))
			return false;
	return true;
}

/* The path is valid until the next call. */
static struct frame
frame_of(struct folding *g, uint32_t id)
{
	struct folder *folder = g->folder;
	struct frame f = callframe_get(&folder->frames, id);
	const enum profile_kind kind = g->profile->kind;
	const int64_t shift =
	    !g->executed_lines && kind != PROFILE_LEGACY && kind != PROFILE_HERMES;

	folder->path.len = 0;
	path_from_url(&folder->path, f.path);
	f.path = buf_text(&folder->path);
	f.line = f.line + shift > 0 ? f.line + shift : NO_POSITION;
	f.column = f.column + shift > 0 && !g->executed_lines && !folder->options->lines
	    ? f.column + shift
	    : NO_POSITION;
	return f;
}

static uint32_t
parent_of(void *context, uint32_t node)
{
	const struct folding *g = context;

	if (node == g->stray || g->profile->nodes.at[node].frame == NONE)
		return NONE;
	const uint32_t parent = g->profile->nodes.at[node].parent;
	return parent == NONE && g->has_root && !is_root(g, node) ? g->stray : parent;
}

static uint32_t
label_of(void *context, uint32_t node)
{
	struct folding *g = context;
	struct folder *folder = g->folder;
	const uint32_t id = node == g->stray ? NONE : g->profile->nodes.at[node].frame;

	if (id == NONE) {
		g->lost = true;
		return sink_named(folder->sink, TEXT(FRAME_UNKNOWN));
	}
	if (is_root(g, node))
		return NONE;
	VEC_EXTEND(folder->label_plus_one, (size_t)id + 1);
	if (folder->label_plus_one.at[id] == 0) {
		const struct frame f = frame_of(g, id);

		folder->label_plus_one.at[id] = sink_label(folder->sink, &f) + 1;
	}
	return folder->label_plus_one.at[id] - 1;
}

static void
add_idle(struct sink *sink, struct count weight)
{
	if (sink_weigh(sink, weight, true))
		sink_add(sink, sink->root,
		    sink_child(sink, sink->root, sink_named(sink, TEXT(FRAME_IDLE))), weight);
}

/* Shares out whole units, so that the parts stay integers. The last takes any fraction. */
static void
add_by_line(
    struct folding *g, uint32_t node, struct count weight, const struct tick *ticks, size_t n)
{
	struct sink *sink = g->folder->sink;
	const uint32_t caller = graft_place(&g->graft, sink, parent_of(g, node));
	struct frame f = frame_of(g, g->profile->nodes.at[node].frame);
	uint64_t all = 0, hits = 0, given = 0;

	for (size_t i = 0; i < n; i++)
		all += ticks[i].hits;
	for (size_t i = 0; i < n; i++) {
		hits += ticks[i].hits;
		const struct count part = { count_prorate(hits, weight.whole, all) - given,
			i + 1 == n ? weight.nanos : 0 };

		given += part.whole;
		f.line = ticks[i].line > 0 ? (int64_t)ticks[i].line : NO_POSITION;
		if (!count_is_zero(part))
			sink_add(
			    sink, sink->root, sink_child(sink, caller, sink_label(sink, &f)), part);
	}
}

static void
add_node(struct folding *g, uint32_t node, const struct tick *ticks, size_t nticks)
{
	struct sink *sink = g->folder->sink;
	const uint64_t amount = g->profile->nodes.at[node].amount;
	const struct count weight = g->in_nanoseconds ? microseconds(amount) : count_of(amount);
	const enum profile_kind kind = g->profile->kind;

	if (kind == PROFILE_HERMES && is_root(g, node)) {
		add_idle(sink, weight);
		return;
	}
	if (!sink_weigh(
		sink, weight, kind != PROFILE_HEAP && is_under_root(g, node, TEXT(FRAME_IDLE))))
		return;
	if (nticks > 0 && amount > 0 && !is_root(g, node))
		add_by_line(g, node, weight, ticks, nticks);
	else
		sink_add(sink, sink->root, graft_place(&g->graft, sink, node), weight);
}

static int
by_node_and_line(const void *left, const void *right)
{
	const struct tick *a = left, *b = right;

	return a->node != b->node ? ORDER(a->node, b->node) : ORDER(a->line, b->line);
}

static void
add_nodes(struct folding *g)
{
	struct profile *p = g->profile;
	size_t end = 0;

	VEC_SORT(p->ticks, by_node_and_line);
	graft_open(&g->graft, p->nodes.len + 1);
	for (uint32_t node = 0; node < p->nodes.len; node++) {
		const size_t first = end;

		while (end < p->ticks.len && p->ticks.at[end].node == node)
			end++;
		if (p->nodes.at[node].amount != UNSAMPLED)
			add_node(g, node, end > first ? &p->ticks.at[first] : NULL, end - first);
	}
	graft_close(&g->graft);
}

void
fold_profile(struct folder *f, struct profile *p, struct text thread)
{
	const struct fold_options *options = f->options;
	struct sink *sink = f->sink;
	struct folding g = { .folder = f, .profile = p, .stray = (uint32_t)p->nodes.len };

	if (!sink_begin_thread(sink, thread, weigh_unit(p, options)))
		return;
	for (uint32_t node = 0; node < p->nodes.len && !g.has_root; node++)
		g.has_root = is_root(&g, node);
	const bool bun = is_bun(&g);
	const struct weighing w = weigh_profile(p, options,
	    options->max_gap_given ? options->max_gap : count_of(bun ? BUN_MAX_GAP : 0),
	    sink->file);

	g.executed_lines = bun && !p->has_ticks;
	g.in_nanoseconds = w.in_nanoseconds;
	g.graft = (struct graft){
		.parent = parent_of, .label = label_of, .context = &g, .base = sink->root
	};
	add_nodes(&g);
	if (w.long_gaps > 0) {
		add_idle(sink, microseconds(w.idle));
		diag_warn(
		    "%s: %s%zu long gaps between samples, %.1f ms in all, count as " FRAME_IDLE
		    "; see --max-gap",
		    sink->file, bun ? "Bun takes no samples while idle, so " : "", w.long_gaps,
		    (double)w.idle / 1e6);
	}
	if (g.lost)
		diag_warn(
		    "%s: some samples or parents name no node; their stacks start with " FRAME_UNKNOWN,
		    sink->file);
	sink_end_thread(sink, &w.summary);
}

void
fold_free(struct folder *f)
{
	callframes_free(&f->frames);
	free(f->label_plus_one.at);
	free(f->path.at);
}
