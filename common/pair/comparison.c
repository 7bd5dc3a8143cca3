#include "common/pair/comparison.h"

#include "common/base/ratio.h"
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

void
comparison_relabel(struct comparison *c, const uint32_t *label_of, bool merge_neighbours)
{
	struct call_tree old = c->tree;
	uint32_t *moved = mem_ids(old.nodes.len);

	c->tree = (struct call_tree){ 0 };
	for (uint32_t node = 0; node < old.nodes.len; node++) {
		const uint32_t label = label_of[tree_label(&old, node)];
		const uint32_t parent =
		    tree_parent(&old, node) != NONE ? moved[tree_parent(&old, node)] : NONE;

		moved[node] =
		    merge_neighbours && parent != NONE && tree_label(&c->tree, parent) == label
		    ? parent
		    : tree_child(&c->tree, parent, label);
	}
	tree_free(&old);
	for (size_t run = 0; run < c->runs.len; run++) {
		for (size_t i = 0; i < c->runs.at[run].len; i++) {
			struct run_line *line = &c->runs.at[run].at[i];
			struct count counts[COLUMNS] = { { 0 } };

			counts[run >= c->n[BEFORE]] = line->weight;
			line->node = moved[line->node];
			tree_add_to(&c->tree, line->node, counts);
		}
	}
	free(moved);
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
}

static void
pass_means(const struct comparison *c, struct place place,
    void (*visit)(void *context, const struct line *line), void *context)
{
	struct joiner joiner = { 0 };
	struct ids stack = { 0 };
	struct line model = { .place = place };
	size_t depth = 0;

	for (uint32_t node = c->tree.nodes.len > 0 ? 0 : NONE; node != NONE;
	     node = tree_next(&c->tree, node, &depth)) {
		stack.len = depth;
		VEC_PUSH(stack, tree_label(&c->tree, node));
		if (c->tree.nodes.at[node].end == NONE)
			continue;
		tree_self(&c->tree, node, model.count);
		for (size_t side = 0; side < COLUMNS; side++)
			model.count[side] = count_divide(model.count[side], (uint32_t)c->n[side]);
		visit(context, joiner_line(&joiner, &c->names, &stack, &model));
	}
	joiner_free(&joiner);
	free(stack.at);
}

void
comparison_each(struct comparison *c, struct options *o,
    void (*visit)(void *context, const struct line *line), void *context)
{
	struct paths base = { 0 };

	if (o->base == NULL) {
		reader_each(o->files, o->nfiles, &o->read, visit, context);
		return;
	}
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
	pass_means(c, (struct place){ input_name(o->files[0]), 0 }, visit, context);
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
