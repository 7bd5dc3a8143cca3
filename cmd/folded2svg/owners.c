#include "cmd/folded2svg/owners.h"

#include <stdio.h>

#include "cmd/folded2svg/label.h"
#include "common/folded/frame.h"
#include "common/folded/package.h"
#include "common/folded/path.h"
#include "common/report/escape.h"

/* As many as picture.css has. */
enum { PACKAGE_COLOURS = 18 };

static const struct {
	const char *name;
	struct colour colour;
} fixed[] = {
	[OWNER_APP] = { "application", { "app" } },
	[OWNER_RUNTIME] = { "runtime", { "runtime" } },
	[OWNER_KERNEL] = { "kernel", { "kernel" } },
	[OWNER_GC] = { "garbage collection", { "gc" } },
	[OWNER_OTHER] = { "other", { "other" } },
};

/* Where V8, Ruby, Hermes, Python and Go enter their collectors. */
static const char collectors[] =
    "(garbage collect|(marking)|(sweeping)|[GC|<GC>|runtime.gcStart|"
    "runtime.gcBgMarkWorker|runtime.gcAssistAlloc|runtime.bgsweep|runtime.bgscavenge";
/* The paths that Deno, Bun, Firefox and Vernier give to what is built in. */
static const char built_in[] = "ext:|bun:|self-hosted|resource://|chrome://|moz-src:|<cfunc>";
/* The runtimes' own libraries, as package_of names them, and their executables. */
static const char runtimes[] = "node|python|ruby|go|deno|bun";

static uint32_t
owner_of(struct owners *o, struct text frame, uint32_t placeless, struct buf *package)
{
	const struct frame f = frame_parse(frame);

	if (text_listed(collectors, f.name, text_starts))
		return OWNER_GC;
	/* The suffix is what stackcollapse-perf.pl marks the kernel with. */
	if (TEXT_IS(f.path, PACKAGE_KERNEL) || text_ends(f.name, TEXT("_[k]")))
		return OWNER_KERNEL;
	if (TEXT_IS(f.name, "<native>"))
		return OWNER_RUNTIME;
	if (f.path.len == 0)
		return frame_is_marker(f.name) ? OWNER_OTHER : placeless;
	package->len = 0;
	package_of(package, f.path);
	if (text_listed(built_in, f.path, text_starts) ||
	    text_listed(runtimes, buf_text(package), text_equal))
		return OWNER_RUNTIME;
	if (TEXT_IS(buf_text(package), PACKAGE_APP))
		return text_listed(runtimes, path_base(f.path), text_equal) ? OWNER_RUNTIME
									    : OWNER_APP;
	return OWNER_PACKAGES + intern_add(&o->packages, buf_text(package));
}

/* Among frames with source lines, one with no file is built in. Among bare names, it is not. */
static uint32_t
owner_of_placeless(const struct intern *frames)
{
	for (uint32_t i = 0; i < intern_count(frames); i++)
		if (frame_parse(intern_text(frames, i)).line != NO_POSITION)
			return OWNER_RUNTIME;
	return OWNER_APP;
}

void
owners_find(struct owners *o, const struct model *m)
{
	const struct intern *frames = &m->splitter.frames;
	const uint32_t placeless = owner_of_placeless(frames);
	struct buf package = { 0 };

	o->of_key = array_ids(intern_count(&m->grouping.keys));
	for (uint32_t i = 0; i < intern_count(frames); i++) {
		const uint32_t owner = owner_of(o, intern_text(frames, i), placeless, &package);
		uint32_t *known = &o->of_key[m->grouping.key_of_frame.at[i]];

		*known = *known == NONE || *known == owner ? owner : OWNER_OTHER;
	}
	free(package.at);
}

uint32_t
owners_count(const struct owners *o)
{
	return OWNER_PACKAGES + intern_count(&o->packages);
}

void
owners_add_name(struct buf *out, const struct owners *o, uint32_t owner)
{
	if (owner < OWNER_PACKAGES)
		buf_add_string(out, fixed[owner].name);
	else
		escape_visible(
		    out, intern_text(&o->packages, owner - OWNER_PACKAGES), LABEL_BYTES_MAX);
}

struct colour
owners_colour(const struct owners *o, uint32_t owner)
{
	if (owner < OWNER_PACKAGES)
		return fixed[owner].colour;
	/* FNV-1a, which unlike the tables' hash is the same on every machine. */
	const struct text name = intern_text(&o->packages, owner - OWNER_PACKAGES);
	uint32_t hash = 2166136261U;
	struct colour c;

	for (size_t i = 0; i < name.len; i++)
		hash = (hash ^ (unsigned char)name.ptr[i]) * 16777619U;
	(void)snprintf(c.name, sizeof(c.name), "p%u", (unsigned)(hash % PACKAGE_COLOURS));
	return c;
}

void
owners_free(struct owners *o)
{
	intern_free(&o->packages);
	free(o->of_key);
}
