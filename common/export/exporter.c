#include "common/export/exporter.h"

#include "common/base/array.h"
#include "common/frame/path.h"
#include "common/input/read.h"
#include "common/io/input.h"
#include "common/io/output.h"
#include "common/profile/splitter.h"

const struct tool_option export_options[] = {
	{ EXPORT_KEY_SPLIT, "split", NULL, "make a profile of each root frame, not of each file",
	    NULL },
	{ EXPORT_KEY_TITLE, "title", "TEXT", "the name that the viewer shows", NULL },
	{ 0 },
};

/* The state of reading one sorted stream. */
struct grouping {
	struct export *export;
	struct splitter splitter;
	struct ids label_of, profile_of; /* By frame. */
};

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
		const uint32_t frame = f->stack.at[i];

		if (id_map_get(&g->label_of, frame) == NONE)
			(void)id_map_set(&g->label_of, frame,
			    intern_add(&e->frames, intern_text(&f->frames, frame)));
		tree_push(&e->tree, g->label_of.at[frame]);
	}
	if (e->tree.path.len == 0)
		tree_push(&e->tree, intern_add(&e->frames, TEXT(NO_STACK)));
}

static void
add_line(struct grouping *g, const struct line *line)
{
	struct export *e = g->export;

	splitter_split(&g->splitter, line);
	place_stack(g);
	size_t first = e->profiles.len - e->columns;
	if (e->split) {
		const uint32_t root = g->splitter.stack.at[0];

		if (id_map_get(&g->profile_of, root) == NONE) {
			(void)id_map_set(&g->profile_of, root, (uint32_t)e->profiles.len);
			add_profiles(e, intern_text(&g->splitter.frames, root), e->columns);
		}
		first = g->profile_of.at[root];
	}
	for (size_t i = 0; i < e->columns; i++) {
		struct export_profile *p = &e->profiles.at[first + i];

		/* In a diff, 0 says that the stack is not on that side. */
		if (e->columns == 1 || !count_is_zero(line->count[i]))
			VEC_PUSH(p->samples,
			    (struct export_sample){ line->count[i], VEC_LAST(e->tree.path) });
		p->total = count_plus(p->total, line->count[i]);
	}
}

/* Reads some of the files as one profile, or as two if they are a diff. */
static void
read_summed(struct export *e, struct options *o, size_t first, size_t n, struct text name)
{
	struct sorter *c = sorter_open(&o->spill);
	struct grouping g = { .export = e };

	read_files(o->files + first, n, &o->read, sorter_add, c);
	/* Only a file's header may tell that it is a diff, and diffs are summed. */
	if (o->read.columns == 2)
		read_files(o->files + first + n, o->nfiles - first - n, &o->read, sorter_add, c);
	e->columns = o->read.columns;
	if (!e->split)
		add_profiles(e, e->columns == 2 ? TEXT("") : name, e->columns);
	(void)sorter_total(c, BEFORE); /* Fails if a total does not fit. */
	struct stream *lines = sorter_finish(c);
	while (lines->next(lines))
		add_line(&g, &lines->line);
	lines->close(lines);
	splitter_free(&g.splitter);
	free(g.label_of.at);
	free(g.profile_of.at);
}

static struct text
base_name(const char *path)
{
	return path_base(text_of(input_name(path)));
}

static void
read_each(struct export *e, struct options *o)
{
	struct intern bases = { 0 };

	for (size_t i = 0; i < o->nfiles; i++)
		(void)intern_add(&bases, base_name(o->files[i]));
	for (size_t i = 0; i < o->nfiles && e->columns != 2; i++)
		read_summed(e, o, i, 1,
		    intern_count(&bases) == o->nfiles ? base_name(o->files[i])
						      : text_of(input_name(o->files[i])));
	intern_free(&bases);
}

static void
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

int
export_main(const struct exporter *exporter, void *settings, int argc, char **argv)
{
	struct options o;
	struct export e = { .header = &o.read.header };
	const char *title = NULL;

	options_init(&o, exporter->tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == EXPORT_KEY_SPLIT)
			e.split = true;
		else if (key == EXPORT_KEY_TITLE)
			title = o.value;
		else
			exporter->option(settings, &o, key);
	}
	options_start(&o);
	if (exporter->binary)
		output_binary();
	e.title = title != NULL ? text_of(title) : base_name(o.files[0]);
	if (e.split || exporter->tool->family_options == NULL)
		read_summed(&e, &o, 0, o.nfiles, e.title);
	else
		read_each(&e, &o);
	if (e.profiles.len == 0)
		add_profiles(&e, base_name(o.files[0]), e.columns);
	exporter->write(&e, settings);
	export_free(&e);
	options_finish(&o);
	return STATUS_OK;
}
