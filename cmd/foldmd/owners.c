#include "cmd/foldmd/owners.h"

#include "common/folded/frame.h"
#include "common/folded/package.h"
#include "common/folded/path.h"

/* What Firefox and Vernier give as the file of a builtin. */
#define BUILTIN_FILES "self-hosted|<cfunc>|[native code]"

/* Code that is in no package, and yet not the application's. */
static const struct {
	const char *prefixes, *package;
} platforms[] = {
	{ "resource:|chrome:", "(browser)" },
	{ "ext:|deno:", "deno" },
	{ "bun:|internal:", "bun" },
	{ "/usr/include/", "/usr/include" },
};

/* Beside sources with lines, an executable is what runs them. */
static uint32_t
package_of_file(struct owners *o, struct text path, bool beside_sources, struct buf *scratch)
{
	for (size_t i = 0; i < LENGTH(platforms); i++)
		if (text_listed(platforms[i].prefixes, path, text_starts))
			return intern_add(&o->packages, text_of(platforms[i].package));
	if (beside_sources && package_is_app(path) && path_is_absolute(path) &&
	    path_base(path).len > 0 && !text_has(path_base(path), TEXT(".")))
		return intern_add(&o->packages, path_base(path));
	scratch->len = 0;
	package_of(scratch, path);
	return intern_add(&o->packages, buf_text(scratch));
}

static struct owner
owner_without_package(struct owners *o, struct text frame)
{
	const struct frame f = frame_parse(frame);

	if (f.path.len > 0 && !text_listed(BUILTIN_FILES, f.path, text_equal))
		return (struct owner){ .file = intern_add(&o->files, f.path),
			.package = NONE,
			.is_source = f.line != NO_POSITION };
	const bool marker = f.path.len == 0 && frame_is_marker(f.name);
	const struct text label = marker ? f.name : TEXT(OWNER_NO_FILE);

	return (struct owner){ .file = intern_add(&o->files, label),
		.package = intern_add(&o->packages, label),
		.is_builtin = !marker };
}

struct owners
owners_find(const struct intern *frames)
{
	const uint32_t n = intern_count(frames);
	struct owners o = { .of_frame = mem_zeroed(n, sizeof(*o.of_frame)) };
	struct buf scratch = { 0 };
	bool any_source = false;

	for (uint32_t i = 0; i < n; i++) {
		o.of_frame[i] = owner_without_package(&o, intern_text(frames, i));
		any_source |= o.of_frame[i].is_source;
		o.any_file |= o.of_frame[i].package == NONE;
		o.any_builtin |= o.of_frame[i].is_builtin;
	}
	uint32_t *package = array_ids(intern_count(&o.files));
	bool *has_lines = mem_zeroed(intern_count(&o.files), sizeof(*has_lines));

	for (uint32_t i = 0; i < n; i++)
		has_lines[o.of_frame[i].file] |= o.of_frame[i].is_source;
	for (uint32_t i = 0; i < n; i++) {
		struct owner *owner = &o.of_frame[i];

		if (owner->package != NONE)
			continue;
		if (package[owner->file] == NONE)
			package[owner->file] =
			    package_of_file(&o, intern_text(&o.files, owner->file),
				any_source && !has_lines[owner->file], &scratch);
		owner->package = package[owner->file];
		owner->is_app = TEXT_IS(intern_text(&o.packages, owner->package), PACKAGE_APP);
	}
	free(package);
	free(has_lines);
	free(scratch.at);
	return o;
}

void
owners_free(struct owners *o)
{
	free(o->of_frame);
	intern_free(&o->files);
	intern_free(&o->packages);
}
