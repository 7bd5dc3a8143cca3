#include "cmd/foldmap/rewrite.h"

#include <unistd.h>

#include "cmd/foldmap/resolve.h"
#include "common/base/diag.h"
#include "common/frame/path.h"
#include "common/frame/short_name.h"
#include "common/frame/shown_names.h"

void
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

void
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

void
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
