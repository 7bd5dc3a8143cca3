/* foldmap: renames frames, by source maps, substitutions and a level. */
#include <unistd.h>

#include "cmd/foldmap/origin.h"
#include "cmd/foldmap/resolve.h"
#include "cmd/foldmap/subst.h"
#include "common/cli/app_option.h"
#include "common/cli/converter_option.h"
#include "common/cli/level_option.h"
#include "common/cli/options.h"
#include "common/cli/read_options.h"
#include "common/cli/write_options.h"
#include "common/frame/path.h"
#include "common/frame/short_name.h"
#include "common/frame/shown_names.h"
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

struct root {
	const char *given;   /* Borrowed. */
	struct buf absolute; /* What a relative one, such as ".", also stands for. */
	bool used;
};

/* The steps that each frame goes through. Ready when zeroed. */
struct rewriter {
	struct origins origins;
	VEC(struct root) roots;
	struct substs paths, names;
	bool short_names;
	enum level level;
	struct buf path, name, frame;
};

static void
rewriter_add_root(struct rewriter *r, const char *directory)
{
	const struct text given = text_of(directory);
	char here[PATH_BYTES_MAX];

	if (given.len == 0)
		die("--root: \"\" is not a directory");
	VEC_PUSH(r->roots, (struct root){ .given = directory });
	if (path_is_absolute(given) || path_has_scheme(given) || getcwd(here, sizeof(here)) == NULL)
		return;
	buf_set(&r->path, text_of(here));
	buf_add_byte(&r->path, '/');
	resolve_path(&VEC_LAST(r->roots).absolute, buf_text(&r->path), given);
}

/* Returns the length of the root and a separator, or 0 if the path is not under it. */
static size_t
prefix_length(struct text path, struct text root)
{
	if (root.len == 0)
		return 0;
	root.len -= text_span_back(root, is_separator);
	if (path.len <= root.len + 1 || !is_separator(path.ptr[root.len]))
		return 0;
	for (size_t i = 0; i < root.len; i++)
		if (path.ptr[i] != root.ptr[i] &&
		    !(is_separator(path.ptr[i]) && is_separator(root.ptr[i])))
			return 0;
	return root.len + 1;
}

/* The first root that fits is taken off. */
static struct text
without_root(struct rewriter *r, struct text path)
{
	size_t first = 0;

	for (size_t i = 0; i < r->roots.len; i++) {
		struct root *root = &r->roots.at[i];
		size_t len = prefix_length(path, text_of(root->given));

		if (len == 0)
			len = prefix_length(path, buf_text(&root->absolute));
		root->used |= len > 0;
		first = first > 0 ? first : len;
	}
	return text_from(path, first);
}

/* A frame that nothing changes keeps its bytes. */
static struct text
rewrite_parts(struct rewriter *r, struct text frame)
{
	struct frame f = frame_parse(frame);

	buf_set(&r->path, without_root(r, f.path));
	if (r->path.len > 0)
		substs_apply(&r->paths, &r->path);
	/* An address is its file's name and an offset. */
	buf_set(&r->name, f.address ? buf_text(&r->path) : TEXT(""));
	if (r->short_names && !f.address)
		short_name(&r->name, &f);
	else
		buf_add(&r->name, text_from(f.name, f.address ? f.path.len : 0));
	substs_apply(&r->names, &r->name);
	if (text_equal(buf_text(&r->path), f.path) && text_equal(buf_text(&r->name), f.name))
		return frame;
	f.name = text_trim(buf_text(&r->name)).len > 0 ? buf_text(&r->name) : TEXT(FRAME_ANONYMOUS);
	f.path = text_trim(buf_text(&r->path));
	r->frame.len = 0;
	frame_format(&r->frame, &f);
	return buf_text(&r->frame);
}

static bool
has_maps(const struct rewriter *r)
{
	return r->origins.locator.offers.options > 0 || r->origins.locator.automatic;
}

static void
rewriter_rename(void *rewriter, struct text frame, struct buf *out)
{
	struct rewriter *r = rewriter;

	if (r->short_names)
		shown_warn_if_mangled(frame);
	if (has_maps(r))
		frame = origins_map(&r->origins, frame);
	if (r->roots.len + r->paths.len + r->names.len > 0 || r->short_names)
		frame = rewrite_parts(r, frame);
	frame_key(out, frame, r->level);
}

static void
rewriter_finish(struct rewriter *r)
{
	if (has_maps(r) && !r->origins.any_mapped)
		diag_warn("no frame was mapped: %s",
		    r->origins.scripts.len == 0 ? "none has both a line and a column"
			: r->origins.locator.maps.len == 0
			? "no source map was found for any script"
			: "the maps have nothing at their positions");
	origins_free(&r->origins);
	for (size_t i = 0; i < r->roots.len; i++) {
		if (!r->roots.at[i].used)
			diag_warn("--root %s matches nothing: no path is under it",
			    QUOTE(text_of(r->roots.at[i].given)));
		free(r->roots.at[i].absolute.at);
	}
	free(r->roots.at);
	substs_finish(&r->paths);
	substs_finish(&r->names);
	free(r->path.at);
	free(r->name.at);
	free(r->frame.at);
}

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
