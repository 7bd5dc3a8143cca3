#include "common/compare/comparison.h"

#include "common/base/array.h"
#include "common/compare/mismatch.h"
#include "common/compare/pace.h"
#include "common/frame/frame.h"
#include "common/input/read.h"
#include "common/match/pairing.h"
#include "common/profile/splitter.h"

struct loader {
	struct comparison *comparison;
	struct options *options;
	size_t side;
	struct splitter frames[COLUMNS];
	struct run runs[COLUMNS]; /* The one that each side is reading. */
	void (*visit)(void *context, const struct line *line);
	void *context;
};

/* Until the sides are paired, a label is one of a side's frames, and that side. */
static void
add_line(void *loader, const struct line *line)
{
	struct loader *l = loader;
	struct call_tree *tree = &l->comparison->tree;
	struct splitter *frames = &l->frames[l->side];

	line_add_to(l->comparison->sums, line);
	splitter_split(frames, line);
	for (tree->path.len = frames->kept; tree->path.len < frames->stack.len;)
		tree_push(tree, frames->stack.at[tree->path.len] * COLUMNS + (uint32_t)l->side);
	tree_add(tree, line->count);
	for (size_t side = 0; side < COLUMNS; side++) {
		const double weight = count_real(line->count[side]);

		if (weight > 0)
			VEC_PUSH(l->runs[side], (struct run_line){ weight, VEC_LAST(tree->path) });
		l->runs[side].total += weight;
	}
}

static void
add_run(struct loader *l, size_t side)
{
	VEC_PUSH(l->comparison->runs, l->runs[side]);
	l->comparison->n[side]++;
	l->runs[side] = (struct run){ 0 };
}

static void
end_run(void *loader, const char *file)
{
	struct loader *l = loader;

	if (l->comparison->needs_weight && l->runs[l->side].len == 0)
		die("%s: the run is empty: every count is 0", file);
	add_run(l, l->side);
}

void
comparison_relabel(struct comparison *c, const uint32_t *label_of_node, const bool *merges)
{
	struct call_tree old = c->tree;
	uint32_t *moved = array_ids(old.nodes.len);

	pairs_free(&old.siblings);
	c->tree = (struct call_tree){ 0 };
	for (uint32_t node = 0; node < old.nodes.len; node++) {
		const uint32_t label = label_of_node[node];
		const uint32_t parent =
		    tree_parent(&old, node) != NONE ? moved[tree_parent(&old, node)] : NONE;

		moved[node] = merges != NULL && merges[label] && parent != NONE &&
			tree_label(&c->tree, parent) == label
		    ? parent
		    : tree_child(&c->tree, parent, label);
	}
	for (size_t i = 0; i < old.ends.len; i++)
		tree_add_to(&c->tree, moved[old.ends.at[i].node], old.ends.at[i].self);
	for (size_t run = 0; run < c->runs.len; run++)
		for (size_t i = 0; i < c->runs.at[run].len; i++)
			c->runs.at[run].at[i].node = moved[c->runs.at[run].at[i].node];
	tree_free(&old);
	free(moved);
}

static void
map_labels(struct comparison *c, const uint32_t *new_label)
{
	uint32_t *of_node = array_ids(c->tree.nodes.len);

	for (uint32_t node = 0; node < c->tree.nodes.len; node++)
		of_node[node] = new_label[tree_label(&c->tree, node)];
	comparison_relabel(c, of_node, NULL);
	free(of_node);
}

static void
pair_renames(struct comparison *c, const bool *minified)
{
	uint32_t *new_name = renames_find(&c->renames, &c->tree, &c->names, minified);

	if (new_name != NULL)
		map_labels(c, new_name);
	free(new_name);
}

static void
finish(struct comparison *c, enum level level, const char *const *files)
{
	struct lineage lineage = lineage_of(&c->tree, intern_count(&c->names));

	pace_measure(c, &lineage);
	if (files != NULL)
		mismatch_warn(c, &lineage, level, files);
	lineage_free(&lineage);
}

void
comparison_read(
    struct comparison *c, struct options *o, const struct runs *base, const struct runs *new)
{
	struct loader l = { .comparison = c, .options = o };
	struct pairing pairing = { .frames = {
				       &l.frames[BEFORE].frames, &l.frames[AFTER].frames } };

	o->read.offers_diff = false;
	for (l.side = 0; l.side < COLUMNS; l.side++) {
		o->read.swap = l.side == AFTER;
		(void)read_runs(l.side == BEFORE ? base : new, &o->read, add_line, &l, end_run);
	}
	o->read.swap = false;
	o->read.columns = 2;
	pairing_solve(&pairing, &c->names);
	map_labels(c, pairing.spelling_of.at);
	pair_renames(c, pairing.minified.at);
	pairing_free(&pairing);
	splitter_free(&l.frames[BEFORE]);
	splitter_free(&l.frames[AFTER]);
	finish(c, o->level, (const char *[]){ base->files.at[0], new->files.at[0] });
}

void
comparison_read_operands(struct comparison *c, struct options *o)
{
	struct runs base = { .strict = o->runs.strict, .averaged = true };

	runs_add(&base, o->base);
	comparison_read(c, o, &base, &o->runs);
	runs_free(&base);
}

static void
add_or_pass_on(void *loader, const struct line *line)
{
	struct loader *l = loader;

	if (l->options->read.columns == 2)
		add_line(l, line);
	else
		l->visit(l->context, line);
}

/* The sides of a diff are spelled alike already, but it may have a frame for each executed line. */
static void
name_diff(struct comparison *c, const struct intern *frames, enum level level)
{
	struct ids name_of = { 0 };
	struct buf name = { 0 };

	for (uint32_t frame = 0; frame < intern_count(frames); frame++, name.len = 0) {
		frame_key(&name, intern_text(frames, frame), MIN(level, LEVEL_FUNCTION));
		(void)id_map_set(
		    &name_of, (size_t)frame * COLUMNS, intern_add(&c->names, buf_text(&name)));
	}
	if (name_of.len > 0)
		map_labels(c, name_of.at);
	free(name_of.at);
	free(name.at);
}

bool
comparison_read_any(struct comparison *c, struct options *o,
    void (*visit)(void *context, const struct line *line), void *context)
{
	struct loader l = { .comparison = c, .options = o, .visit = visit, .context = context };

	if (o->base != NULL) {
		comparison_read_operands(c, o);
		return true;
	}
	read_files(o->files, o->nfiles, &o->read, add_or_pass_on, &l);
	if (o->read.columns == 1)
		return false;
	add_run(&l, BEFORE);
	add_run(&l, AFTER);
	name_diff(c, &l.frames[BEFORE].frames, o->level);
	splitter_free(&l.frames[BEFORE]);
	if (o->level > LEVEL_FRAME)
		pair_renames(c, NULL);
	finish(c, o->level, NULL);
	return true;
}

void
comparison_means(const struct comparison *c, struct count *counts)
{
	for (size_t side = 0; side < COLUMNS; side++)
		if (c->n[side] > 1)
			counts[side] = count_divide(counts[side], (uint32_t)c->n[side]);
}

void
comparison_free(struct comparison *c)
{
	for (size_t i = 0; i < c->runs.len; i++)
		free(c->runs.at[i].at);
	free(c->runs.at);
	intern_free(&c->names);
	tree_free(&c->tree);
	free(c->renames.at);
}
