#include "common/export/profiles.h"

#include "common/folded/path.h"
#include "common/io/input.h"
#include "common/io/output.h"

enum { DRAIN_BYTES = 1 << 15 };

const struct tool_option export_options[] = {
	{ EXPORT_KEY_SPLIT, "split", NULL, "make a profile of each root frame, not of each file",
	    NULL },
	{ EXPORT_KEY_TITLE, "title", "TEXT", "the name that the viewer shows", NULL },
	{ 0 },
};

/* The state of reading one sorted stream. */
struct grouping {
	struct export *export;
	size_t columns;
	struct splitter splitter;
	struct ids label_plus_one, profile_plus_one; /* By frame. */
};

void
export_option(struct export *e, const struct options *o, int key)
{
	if (key == EXPORT_KEY_SPLIT)
		e->split = true;
	else
		e->title = o->value;
}

/* Adds a profile for each column. */
static void
add_profiles(struct export *e, struct text name, size_t columns)
{
	for (size_t i = 0; i < columns; i++) {
		struct export_profile p = { 0 };

		buf_add(&p.name, name);
		if (columns == 2)
			buf_printf(&p.name, name.len > 0 ? " (%s)" : "%s",
			    i == BEFORE ? "before" : "after");
		VEC_PUSH(e->profiles, p);
	}
}

static void
place_stack(struct grouping *g)
{
	const struct splitter *f = &g->splitter;
	struct export *e = g->export;
	const size_t first = e->split, kept = MAX(f->kept, first);

	e->tree.path.len = kept - first;
	for (size_t i = kept; i < f->stack.len; i++) {
		uint32_t *label = &g->label_plus_one.at[f->stack.at[i]];

		if (*label == 0)
			*label =
			    intern_add(&e->frames, intern_text(&f->frames, f->stack.at[i])) + 1;
		tree_push(&e->tree, *label - 1);
	}
	if (e->tree.path.len == 0)
		tree_push(&e->tree, intern_add(&e->frames, TEXT(NO_STACK)));
}

static void
add_line(struct grouping *g, const struct line *line)
{
	struct export *e = g->export;

	splitter_split(&g->splitter, line);
	VEC_EXTEND(g->label_plus_one, (size_t)intern_count(&g->splitter.frames));
	place_stack(g);
	size_t first = e->profiles.len - g->columns;
	if (e->split) {
		const uint32_t root = g->splitter.stack.at[0];

		VEC_EXTEND(g->profile_plus_one, (size_t)root + 1);
		if (g->profile_plus_one.at[root] == 0) {
			g->profile_plus_one.at[root] = (uint32_t)e->profiles.len + 1;
			add_profiles(e, intern_text(&g->splitter.frames, root), g->columns);
		}
		first = g->profile_plus_one.at[root] - 1;
	}
	for (size_t i = 0; i < g->columns; i++) {
		struct export_profile *p = &e->profiles.at[first + i];

		/* In a diff, 0 says that the stack is not on that side. */
		if (g->columns == 1 || !count_is_zero(line->count[i]))
			VEC_PUSH(p->samples,
			    (struct export_sample){ line->count[i], VEC_LAST(e->tree.path) });
		p->total = count_plus(p->total, line->count[i]);
	}
}

static void
read_summed(struct export *e, struct options *o, size_t first, size_t n)
{
	struct sorter *c =
	    sorter_open(&(const struct sorter_options){ SIZE_MAX, o->spill.directory });
	struct grouping g = { .export = e, .columns = o->read.columns };

	reader_each(o->files + first, n, &o->read, sorter_add, c);
	(void)sorter_total(c, BEFORE); /* Fails if a total does not fit. */
	struct stream *lines = sorter_finish(c);
	while (lines->next(lines))
		add_line(&g, &lines->line);
	lines->close(lines);
	splitter_free(&g.splitter);
	free(g.label_plus_one.at);
	free(g.profile_plus_one.at);
}

static struct text
base_name(const char *path)
{
	return path_base(text_of(input_name(path)));
}

void
export_read(struct export *e, struct options *o)
{
	struct intern bases = { 0 };

	if (e->split || o->read.columns == 2) {
		if (!e->split)
			add_profiles(e, TEXT(""), o->read.columns);
		read_summed(e, o, 0, o->nfiles);
		if (e->profiles.len == 0)
			add_profiles(e, base_name(o->files[0]), o->read.columns);
		return;
	}
	for (size_t i = 0; i < o->nfiles; i++)
		(void)intern_add(&bases, base_name(o->files[i]));
	for (size_t i = 0; i < o->nfiles; i++) {
		add_profiles(e,
		    intern_count(&bases) == o->nfiles ? base_name(o->files[i])
						      : text_of(input_name(o->files[i])),
		    1);
		read_summed(e, o, i, 1);
	}
	intern_free(&bases);
}

struct text
export_title(const struct export *e, const struct options *o)
{
	return e->title != NULL ? text_of(e->title) : base_name(o->files[0]);
}

void
export_drain(struct buf *out)
{
	if (out->len < DRAIN_BYTES)
		return;
	output_write(buf_text(out));
	out->len = 0;
}

void
export_free(struct export *e)
{
	for (size_t i = 0; i < e->profiles.len; i++) {
		free(e->profiles.at[i].name.at);
		free(e->profiles.at[i].samples.at);
	}
	free(e->profiles.at);
	tree_free(&e->tree);
	intern_free(&e->frames);
}
