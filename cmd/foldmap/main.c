/* foldmap: renames frames, by source maps, substitutions and a level. */
#include "cmd/foldmap/rewrite.h"
#include "common/cli/app_option.h"
#include "common/cli/converter_option.h"
#include "common/cli/level_option.h"
#include "common/cli/options.h"
#include "common/cli/read_options.h"
#include "common/cli/write_options.h"
#include "common/input/read.h"
#include "common/profile/renamer.h"

enum { KEY_ROOT = KEY_LONG, KEY_PATH, KEY_SHORT_NAMES, KEY_NAME };

static const struct tool_option own_options[] = {
	{ 'm', "maps", "PATH", "apply a source map, or a directory of them", NULL },
	{ 'a', "auto", NULL, "find each script's map from the script's own path", NULL },
	{ KEY_ROOT, "root", "DIR", "make paths under DIR relative", NULL },
	{ KEY_PATH, "path", "SUBST", "rewrite paths with s|RE|TEXT|", NULL },
	{ KEY_SHORT_NAMES, "short-names", NULL,
	    "drop types and suffixes from native and Java names", NULL },
	{ KEY_NAME, "name", "SUBST", "rewrite names with s|RE|TEXT|", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "foldmap",
	.operands = "[FILE]...",
	.summary =
	    "Rename frames, and sum the stacks that become equal. Steps apply in this order.",
	.example = "cpuprof2folded app.cpuprofile | foldmap -m dist --root /srv/app",
	.options = own_options,
	.groups = { &level_option, &diff_options, &strict_option, &spill_options, &header_options,
	    &converter_option, &app_level_option },
};

struct mapping {
	struct renamer renamer;
	struct sorter *sorter;
};

static void
add_line(void *context, const struct line *line)
{
	struct mapping *m = context;

	sorter_add(m->sorter, renamer_line(&m->renamer, line));
}

int
main(int argc, char **argv)
{
	struct options o;
	struct rewriter r = { 0 };

	options_init(&o, &tool, argc, argv);
	for (int key = options_next(&o); key != 0; key = options_next(&o)) {
		if (key == 'm')
			offers_add(&r.origins.locator.offers, o.value);
		else if (key == 'a')
			r.origins.locator.automatic = true;
		else if (key == KEY_ROOT)
			rewriter_add_root(&r, o.value);
		else if (key == KEY_PATH)
			substs_add(&r.paths, "--path", o.value);
		else if (key == KEY_SHORT_NAMES)
			r.short_names = true;
		else
			substs_add(&r.names, "--name", o.value);
	}
	r.level = o.level;
	r.origins.locator.strict = o.read.strict;
	options_start(&o);

	struct mapping m = { { .rename = rewriter_rename,
				 .context = &r,
				 .level = o.level,
				 .memory = o.spill.memory },
		sorter_open(&o.spill) };
	read_files(o.files, o.nfiles, &o.read, add_line, &m);
	renamer_free(&m.renamer);
	rewriter_finish(&r);
	struct stream *lines = sorter_finish(m.sorter);

	options_write_header(&o, o.read.columns);
	sorter_write(lines, o.read.columns);
	options_finish(&o);
	return STATUS_OK;
}
