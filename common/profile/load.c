#include "common/profile/load.h"

#include "common/input/read.h"
#include "common/io/input.h"
#include "common/profile/splitter.h"

struct loader {
	const struct profile_source *source;
	struct profile profile;
	struct splitter splitter;
	struct sorter *sorter;
	struct run open[COLUMNS]; /* The run that each column is being read into. */
};

static size_t
first_side(const struct loader *l)
{
	return l->source->base != NULL && l->source->read->swap ? AFTER : BEFORE;
}

static void
note_side(struct loader *l)
{
	const struct ids stack = l->splitter.stack;
	const uint8_t side = (uint8_t)(1U << first_side(l));

	VEC_EXTEND(l->profile.sides_of_frame, intern_count(&l->splitter.frames));
	for (size_t i = l->splitter.kept; i < stack.len; i++)
		l->profile.sides_of_frame.at[stack.at[i]] |= side;
}

/* The runs are one for each column. */
static void
add_stack(struct loader *l, const struct line *line, struct run *runs)
{
	const struct profile_source *s = l->source;
	const size_t columns = s->read->columns;
	struct call_tree *tree = &l->profile.tree;

	splitter_split(&l->splitter, line);
	tree->path.len = l->splitter.kept;
	tree_push_all(
	    tree, l->splitter.stack.at + tree->path.len, l->splitter.stack.len - tree->path.len);
	tree_add(tree, line->count);
	l->profile.deepest = MAX(l->profile.deepest, tree->path.len);
	if (s->base != NULL)
		note_side(l);
	if (columns == 1 && s->base == NULL && s->sort == NULL)
		return;
	for (size_t i = 0; i < columns; i++) {
		const struct count weight = line->count[first_side(l) + i];

		/* In a diff, 0 says that the stack is not on that side. */
		if (columns == 1 || !count_is_zero(weight))
			VEC_PUSH(runs[i], (struct run_line){ weight, VEC_LAST(tree->path) });
		runs[i].total = count_plus(runs[i].total, weight);
	}
}

static void
add_line(void *loader, const struct line *line)
{
	struct loader *l = loader;

	line_add_to(l->profile.sums, line);
	if (l->sorter != NULL)
		sorter_add(l->sorter, line);
	else
		add_stack(l, line, l->open);
}

/* Moves the open runs to the profile. */
static void
end_run(void *loader, const char *name)
{
	struct loader *l = loader;
	struct profile *p = &l->profile;
	struct reader_options *read = l->source->read;

	for (size_t i = 0; i < read->columns; i++) {
		if (l->source->base != NULL && read->strict && count_is_zero(l->open[i].total))
			die("%s: the run is empty: every count is 0", name);
		l->open[i].side = first_side(l) + i;
		l->open[i].header = read->columns == 1 ? read->run : read->header.sides[i];
		l->open[i].name = intern_add(&p->run_names, text_of(name));
		p->n[l->open[i].side]++;
		VEC_PUSH(p->runs, l->open[i]);
		l->open[i] = (struct run){ 0 };
	}
	read->run = (struct header_side){ 0 };
}

static void
add_under_root(struct loader *l, struct line line)
{
	struct profile *p = &l->profile;
	const struct text root = text_before(line.stack, TEXT(";"));
	const size_t first = intern_add(&p->run_names, root) * l->source->read->columns;

	if (first == p->runs.len) {
		char *name = text_copy(root);

		end_run(l, name);
		free(name);
	}
	line.stack =
	    line.stack.len > root.len + 1 ? text_from(line.stack, root.len + 1) : TEXT(NO_STACK);
	line.shared -= MIN(line.shared, root.len + 1);
	add_stack(l, &line, &p->runs.at[first]);
}

static void
add_sorted(struct loader *l)
{
	struct stream *lines = sorter_finish(l->sorter);

	for (bool first = true; lines->next(lines); first = false) {
		struct line line = lines->line;

		line.shared = first ? 0 : line.shared;
		if (l->source->division == DIVIDE_BY_ROOT)
			add_under_root(l, line);
		else
			add_stack(l, &line, l->open);
	}
	lines->close(lines);
	l->sorter = NULL;
}

static void
read_operands(struct loader *l)
{
	const struct profile_source *s = l->source;
	const struct paths *files = &s->operands->files;

	for (size_t i = 0, first = 0; i < files->len; i++) {
		if (s->sort != NULL && l->sorter == NULL)
			l->sorter = sorter_open(s->sort);
		read_files(&files->at[i], 1, s->read, add_line, l);
		/* Only a file's header may tell that it is a diff. */
		if (i + 1 < files->len && (s->division != DIVIDE_BY_FILE || s->read->columns == 2))
			continue;
		if (s->sort != NULL)
			add_sorted(l);
		if (s->division != DIVIDE_BY_ROOT)
			end_run(l, input_name(files->at[first]));
		first = i + 1;
	}
}

static void
read_sides(struct loader *l)
{
	struct reader_options *read = l->source->read;

	read->offers_diff = false;
	for (size_t side = 0; side < COLUMNS; side++) {
		read->swap = side == AFTER;
		(void)read_runs(side == BEFORE ? l->source->base : l->source->operands, read,
		    add_line, l, end_run);
	}
	read->swap = false;
	read->columns = 2;
}

struct profile
profile_load(const struct profile_source *source)
{
	struct loader l = { .source = source, .profile.header = &source->read->header };

	if (source->base != NULL)
		read_sides(&l);
	else
		read_operands(&l);
	tree_close(&l.profile.tree);
	l.profile.columns = source->read->columns;
	l.profile.frames = l.splitter.frames;
	l.splitter.frames = (struct intern){ 0 };
	splitter_free(&l.splitter);
	return l.profile;
}
