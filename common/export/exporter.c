#include "common/export/exporter.h"

#include "common/frame/path.h"
#include "common/io/input.h"
#include "common/io/output.h"
#include "common/profile/load.h"

const struct tool_option export_options[] = {
	{ EXPORT_KEY_SPLIT, "split", NULL, "make a profile of each root frame, not of each file",
	    NULL },
	{ EXPORT_KEY_TITLE, "title", "TEXT", "the name that the viewer shows", NULL },
	{ 0 },
};

void
export_run_name(struct buf *out, const struct export *e, const struct run *run)
{
	const struct text name = intern_text(&e->profile.run_names, run->name);
	const bool diff = e->profile.columns == 2;

	if (e->split || !diff)
		buf_add(out, e->short_names ? path_base(name) : name);
	if (diff)
		buf_printf(
		    out, out->len > 0 ? " (%s)" : "%s", run->side == BEFORE ? "before" : "after");
}

static struct text
base_name(const char *path)
{
	return path_base(text_of(input_name(path)));
}

static bool
base_names_differ(const struct options *o)
{
	struct intern bases = { 0 };

	for (size_t i = 0; i < o->nfiles; i++)
		(void)intern_add(&bases, base_name(o->files[i]));
	const bool differ = intern_count(&bases) == o->nfiles;

	intern_free(&bases);
	return differ;
}

static void
load(struct export *e, struct options *o)
{
	struct profile *p = &e->profile;

	*p = profile_load(&(const struct profile_source){ .operands = &o->runs,
	    .read = &o->read,
	    .sort = &o->spill,
	    .division = e->split                  ? DIVIDE_BY_ROOT
		: o->tool->family_options != NULL ? DIVIDE_BY_FILE
						  : DIVIDE_NOT });
	e->short_names = !e->split && base_names_differ(o);
	while (p->runs.len < p->columns) {
		const struct run empty = { .side = p->runs.len,
			.name = intern_add(&p->run_names, base_name(o->files[0])) };

		VEC_PUSH(p->runs, empty);
	}
}

int
export_main(const struct exporter *exporter, void *settings, int argc, char **argv)
{
	struct options o;
	struct export e = { 0 };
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
	load(&e, &o);
	exporter->write(&e, settings);
	profile_free(&e.profile);
	options_finish(&o);
	return STATUS_OK;
}
