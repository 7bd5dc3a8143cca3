#include "common/pair/comparison.h"

#include "common/base/arithmetic.h"
#include "common/folded/frame.h"
#include "common/io/input.h"
#include "common/stack/joiner.h"

static const struct tool_option base_table[] = {
	{ KEY_LONG, "base", "PATH", "compare with this profile, or directory of runs", NULL },
	{ 0 },
};

static void
set_base(struct options *o, int key)
{
	(void)key;
	if (o->base != NULL)
		options_misuse(o, "--base can be given only once: put several runs in a directory");
	if (o->value[0] == '\0')
		options_bad_value(o, "a file name");
	o->base = o->value;
}

static void
check_base(struct options *o)
{
	if (o->base == NULL)
		return;
	if (o->read.columns == 2)
		options_misuse(o, "--base cannot be used with -d or --swap");
	for (size_t i = 0; i < o->nfiles; i++)
		if (strcmp(o->base, "-") == 0 && strcmp(o->files[i], "-") == 0)
			options_misuse(o, "standard input can be read only once");
}

const struct option_group base_option = { base_table, set_base, check_base };

/* Until the sides are paired, a label is a side and one of its frames. */
static uint32_t
unpaired_label(size_t side, uint32_t frame)
{
	return frame * COLUMNS + (uint32_t)side;
}

static void
add_line(void *comparison, const struct line *line)
{
	struct comparison *c = comparison;
	const size_t side = c->n[AFTER] > 0;
	struct splitter *frames = &c->pairing.sides[side].splitter;
	struct run *run = &VEC_LAST(c->runs);

	line_add_to(c->sums, line);
	splitter_split(frames, line);
	for (c->tree.path.len = frames->kept; c->tree.path.len < frames->stack.len;)
		tree_push(&c->tree, unpaired_label(side, frames->stack.at[c->tree.path.len]));
	tree_add(&c->tree, line->count);
	VEC_PUSH(*run, (struct run_line){ line->count[side], VEC_LAST(c->tree.path) });
	run->total = count_plus(run->total, line->count[side]);
}

void
comparison_read(
    struct comparison *c, size_t side, char *const *paths, size_t n, struct reader_options *options)
{
	VEC_PUSH(c->runs, (struct run){ 0 });
	c->n[side]++;
	options->offers_diff = false;
	options->swap = side == AFTER;
	for (size_t i = 0; i < n; i++) {
		reader_each(&paths[i], 1, options, add_line, c);
		if (options->columns == 2)
			die("%s: this is a diff, with two counts a line: give one profile",
			    input_name(paths[i]));
	}
	options->swap = false;
}

/* Sets, for each old node, the new one. */
static struct call_tree
relabelled(const struct call_tree *old, const uint32_t *label_of, bool merge, uint32_t *moved)
{
	struct call_tree tree = { 0 };

	for (uint32_t node = 0; node < old->nodes.len; node++) {
		const uint32_t label = label_of[tree_label(old, node)];
		const uint32_t parent =
		    tree_parent(old, node) != NONE ? moved[tree_parent(old, node)] : NONE;

		moved[node] = merge && parent != NONE && tree_label(&tree, parent) == label
		    ? parent
		    : tree_child(&tree, parent, label);
	}
	for (size_t i = 0; i < old->ends.len; i++)
		tree_add_to(&tree, moved[old->ends.at[i].node], old->ends.at[i].self);
	return tree;
}

void
comparison_relabel(struct comparison *c, const uint32_t *label_of, bool merge_neighbours)
{
	uint32_t *moved = array_ids(c->tree.nodes.len);
	const struct call_tree tree = relabelled(&c->tree, label_of, merge_neighbours, moved);

	tree_free(&c->tree);
	c->tree = tree;
	for (size_t run = 0; run < c->runs.len; run++)
		for (size_t i = 0; i < c->runs.at[run].len; i++)
			c->runs.at[run].at[i].node = moved[c->runs.at[run].at[i].node];
	free(moved);
}

bool
comparison_keys(struct comparison *c, enum level level, struct ids *key_of)
{
	struct buf key = { 0 };
	bool differ = false;

	/* A key that is added to the names is its own key. */
	for (uint32_t i = 0, frames = intern_count(&c->names); i < intern_count(&c->names); i++) {
		key.len = 0;
		if (i < frames)
			frame_key(&key, intern_text(&c->names, i), level);
		VEC_PUSH(*key_of, key.len > 0 ? intern_add(&c->names, buf_text(&key)) : i);
		differ |= key_of->at[i] != i;
	}
	free(key.at);
	return differ;
}

/* In a diff that was read as it is, a function may have a frame for each of its lines. */
static void
pair_renames(struct comparison *c)
{
	const size_t runs[] = { MAX(c->n[BEFORE], 1), MAX(c->n[AFTER], 1) };
	struct ids function_of = { 0 };

	if (comparison_keys(c, LEVEL_FUNCTION, &function_of)) {
		uint32_t *moved = array_ids(c->tree.nodes.len);
		struct call_tree functions = relabelled(&c->tree, function_of.at, false, moved);

		c->renames = renames_find(&functions, &c->names, runs);
		tree_free(&functions);
		free(moved);
	} else {
		c->renames = renames_find(&c->tree, &c->names, runs);
	}
	uint32_t *new_name = array_ids(function_of.len), *label_of = array_ids(function_of.len);
	for (size_t i = 0; i < c->renames.len; i++)
		new_name[c->renames.at[i].name[BEFORE]] = c->renames.at[i].name[AFTER];
	for (uint32_t i = 0; i < function_of.len; i++)
		label_of[i] = new_name[function_of.at[i]] != NONE ? new_name[function_of.at[i]] : i;
	if (c->renames.len > 0)
		comparison_relabel(c, label_of, false);
	free(new_name);
	free(label_of);
	free(function_of.at);
}

void
comparison_pair(struct comparison *c)
{
	struct pairing *p = &c->pairing;
	struct ids label_of = { 0 };

	pairing_solve(p);
	for (size_t side = 0; side < COLUMNS; side++) {
		for (uint32_t i = 0; i < intern_count(&p->sides[side].splitter.frames); i++) {
			VEC_EXTEND(label_of, (size_t)unpaired_label(side, i) + 1);
			label_of.at[unpaired_label(side, i)] = p->sides[side].spelling_of[i];
		}
	}
	comparison_relabel(c, label_of.at, false);
	free(label_of.at);
	c->names = p->spellings;
	p->spellings = (struct intern){ 0 };
	if (c->pair_renames)
		pair_renames(c);
}

/* Where the lines are to go. */
struct delivery {
	struct comparison *comparison;
	const struct options *options;
	void (*visit)(void *context, const struct line *line);
	void *context;
	struct splitter splitter;
};

static void
deliver_tree(const struct delivery *d)
{
	const struct comparison *c = d->comparison;
	struct line model = { .place = { input_name(d->options->files[0]), 0 } };
	struct joiner joiner = { 0 };
	struct ids stack = { 0 };
	size_t depth = 0;

	for (uint32_t node = c->tree.nodes.len > 0 ? 0 : NONE; node != NONE;
	     node = tree_next(&c->tree, node, &depth)) {
		stack.len = depth;
		VEC_PUSH(stack, tree_label(&c->tree, node));
		if (c->tree.nodes.at[node].end == NONE)
			continue;
		tree_self(&c->tree, node, model.count);
		for (size_t side = 0; side < COLUMNS; side++)
			if (c->n[side] > 1)
				model.count[side] =
				    count_divide(model.count[side], (uint32_t)c->n[side]);
		d->visit(d->context, joiner_line(&joiner, &c->names, &stack, &model));
	}
	joiner_free(&joiner);
	free(stack.at);
}

/* A diff's lines must wait until its renames are known. */
static void
hold_or_deliver(void *delivery, const struct line *line)
{
	struct delivery *d = delivery;
	struct call_tree *tree = &d->comparison->tree;

	if (d->options->read.columns == 1) {
		d->visit(d->context, line);
		return;
	}
	line_add_to(d->comparison->sums, line);
	splitter_split(&d->splitter, line);
	for (tree->path.len = d->splitter.kept; tree->path.len < d->splitter.stack.len;)
		tree_push(tree, d->splitter.stack.at[tree->path.len]);
	tree_add(tree, line->count);
}

static void
read_both_sides(struct comparison *c, struct options *o)
{
	struct paths base = { 0 };

	paths_expand(o->base, &base);
	for (size_t i = 0; i < base.len; i++)
		comparison_read(c, BEFORE, &base.at[i], 1, &o->read);
	paths_free(&base);
	for (size_t i = 0; i < o->nfiles; i++)
		comparison_read(c, AFTER, &o->files[i], 1, &o->read);
	comparison_pair(c);
	o->read.columns = 2;
	/* The idle weight is set beside the counts, so it must be a mean too. */
	for (size_t side = 0; side < COLUMNS; side++) {
		struct count *idle = &o->read.header.sides[side].figure[FIGURE_IDLE];

		*idle = count_divide(*idle, (uint32_t)c->n[side]);
	}
}

void
comparison_each(struct comparison *c, struct options *o,
    void (*visit)(void *context, const struct line *line), void *context)
{
	struct delivery d = { .comparison = c, .options = o, .visit = visit, .context = context };

	if (o->base != NULL) {
		read_both_sides(c, o);
	} else if (c->pair_renames) {
		reader_each(o->files, o->nfiles, &o->read, hold_or_deliver, &d);
		c->names = d.splitter.frames;
		d.splitter.frames = (struct intern){ 0 };
		splitter_free(&d.splitter);
		pair_renames(c);
	} else {
		reader_each(o->files, o->nfiles, &o->read, visit, context);
	}
	deliver_tree(&d);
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
	pairing_free(&c->pairing);
}
