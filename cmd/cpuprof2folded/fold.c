#include "cmd/cpuprof2folded/fold.h"

#include "cmd/cpuprof2folded/dialect.h"
#include "common/base/arithmetic.h"
#include "common/base/array.h"
#include "common/convert/source_tree.h"
#include "common/frame/path.h"

struct folding {
	struct fold_state *state;
	const struct cpuprofile *profile;
	struct dialect dialect;
	struct thread_info thread; /* What is known of it apart from its samples. */
	int64_t start;             /* The time from which the deltas count. */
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

/* Gives a sample the stack of a node, and says whether it is idle. */
static void
add_sample(struct folding *g, struct timeline *t, uint32_t node, struct sample s)
{

	s.node = NONE;
	if (dialect_is_idle(&g->dialect, node)) {
		s.flags |= SAMPLE_IDLE;
		if (dialect_is_root(&g->dialect, node))
			s.node = stacks_idle(g->tree.stacks);
	}
	if (g->state->settings->by_line && !dialect_is_root(&g->dialect, node))
		s.node = leaf_by_line(g, node);
	if (s.node == NONE)
		s.node = source_tree_node(&g->tree, node);
	timeline_add(t, &s);
}

/* Returns each node's amount, and their sum. Samples, where there are any, replace hit counts. */
static uint64_t *
amounts_by_node(const struct folding *g, uint64_t *sum)
{
	const struct cpuprofile *p = g->profile;
	const bool sampled = p->has_samples && p->kind != PROFILE_HEAP;
	uint64_t *amounts = mem_zeroed(p->nodes.len, sizeof(*amounts));
	struct count total = { 0 };

	for (size_t i = 0; i < p->amounts.len && !sampled; i++)
		amounts[p->amounts.at[i].node] = p->amounts.at[i].value;
	for (size_t i = 0; i < p->samples.len && sampled; i++)
		amounts[p->samples.at[i]]++;
	for (size_t i = 0; i < p->nodes.len; i++)
		if (!count_add(&total, count_of(amounts[i])))
			die("%s: " LINE_SUM_TOO_LARGE, g->state->converter->file);
	*sum = total.whole;
	return amounts;
}

/* Gives each node with an amount its share of a total. */
static void
add_amounts(
    struct folding *g, struct timeline *t, const uint64_t *amounts, uint64_t sum, uint64_t total)
{
	uint64_t so_far = 0, given = 0;

	for (uint32_t node = 0; node < g->profile->nodes.len; node++) {
		if (amounts[node] == 0)
			continue;
		so_far += amounts[node];
		const uint64_t share = count_prorate(so_far, total, sum) - given;

		add_sample(g, t, node,
		    (struct sample){ .flags = SAMPLE_UNTIMED, .weight = count_of(share) });
		given += share;
	}
}

static void
weigh_heap(struct folding *g)
{
	g->thread.unit = "bytes";
	g->thread.kind = TEXT("heap");
	g->thread.states_summary = true;
	g->thread.summary.samples = g->profile->heap_samples;
	struct timeline *t = converter_thread(g->state->converter, &g->thread);

	if (t == NULL)
		return;
	if (g->state->settings->weight_given || g->state->settings->max_gap_given ||
	    g->state->settings->by_line)
		die("%s: a heap profile counts bytes, so -w, --max-gap and --lines do not apply",
		    g->state->converter->file);
	uint64_t bytes = 0, *amounts = amounts_by_node(g, &bytes);

	add_amounts(g, t, amounts, bytes, bytes);
	free(amounts);
}

/* With no times for its samples, a profile's length is shared out by their numbers. */
static void
weigh_hits(struct folding *g)
{
	const struct cpuprofile *p = g->profile;
	const double length = p->end - p->start;
	const uint64_t duration =
	    length > 0 && length < (double)TIME_MAX / 1000 ? (uint64_t)(length + 0.5) : 0;
	uint64_t hits = 0, *amounts = amounts_by_node(g, &hits);

	g->thread.states_summary = true;
	if (hits > 0)
		g->thread.summary = (struct thread_summary){ hits, duration * 1000,
			duration / hits * 1000, duration > 0 };
	struct timeline *t = converter_thread(g->state->converter, &g->thread);

	if (t != NULL && hits > 0 && duration == 0 && g->state->settings->weight != WEIGHT_SAMPLES)
		die("%s: the samples have no times, and the profile no length; use -w samples",
		    g->state->converter->file);
	if (t != NULL)
		add_amounts(g, t, amounts, hits,
		    g->state->settings->weight == WEIGHT_SAMPLES ? hits : duration);
	free(amounts);
}

static void
weigh_samples(struct folding *g)
{
	const struct cpuprofile *p = g->profile;
	const enum weight weight = g->state->settings->weight;
	const bool timed = p->samples.len == p->deltas.len && !p->lacks_times;
	int64_t time = 0;

	g->thread.lone_gap = p->deltas.len > 0 ? (uint64_t)MAX(p->deltas.at[0], 0) : 0;
	struct timeline *t = converter_thread(g->state->converter, &g->thread);

	if (t != NULL && !timed && weight != WEIGHT_SAMPLES)
		die("%s: %zu samples but %zu time deltas; -w samples needs no times",
		    g->state->converter->file, p->samples.len, p->deltas.len);
	for (size_t i = 0; i < p->samples.len && t != NULL; i++) {
		struct sample s = { .flags = timed ? 0 : SAMPLE_UNTIMED, .weight = count_of(1) };

		time += timed ? p->deltas.at[i] : 0;
		if (time > TIME_MAX || time < -TIME_MAX)
			die("%s: the time of sample %zu is out of range", g->state->converter->file,
			    i);
		s.time = g->start + time;
		if (weight == WEIGHT_TIME) {
			s.flags = SAMPLE_UNTIL_NEXT;
		} else if (weight == WEIGHT_DELTAS) {
			s.flags = SAMPLE_SINCE_LAST;
			s.weight = count_of((uint64_t)MAX(p->deltas.at[i], 0));
		}
		add_sample(g, t, p->samples.at[i], s);
	}
}

static void
weigh_profile(struct folding *g)
{
	const struct cpuprofile *p = g->profile;

	g->thread.unit = g->state->settings->weight == WEIGHT_SAMPLES ? "samples" : "us";
	g->thread.kind = TEXT("time");
	if (p->kind == PROFILE_HEAP)
		weigh_heap(g);
	else if ((!p->has_samples && p->deltas.len == 0) || (p->nested && !p->has_deltas))
		weigh_hits(g);
	else
		weigh_samples(g);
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
		.start = start_of(f, start),
		.stray = (uint32_t)p->nodes.len };
	const struct settings *settings = f->settings;

	g.tree = (struct source_tree){ .parent = parent_of,
		.label = label_of,
		.context = &g,
		.stacks = f->converter->stacks };
	f->converter->self_lines |= settings->by_line && !g.dialect.executed_lines;
	if (settings->by_line)
		VEC_SORT(p->ticks, by_node_and_line);
	g.thread = (struct thread_info){ .name = thread,
		.id = id,
		.max_gap =
		    settings->max_gap_given ? settings->max_gap : count_of(g.dialect.max_gap),
		.why_gaps = g.dialect.why_gaps };
	weigh_profile(&g);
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
