#include "cmd/foldmap/origin.h"

#include "cmd/foldmap/resolve.h"
#include "common/folded/path.h"

static void
resolve_source(struct buf *out, struct text script, struct text source)
{
	out->len = 0;
	if (path_has_scheme(source) || path_is_absolute(source))
		path_from_url(out, source);
	else
		path_resolve(out, path_without_query(script), source);
}

/*
 * Deno maps positions by itself. Its src/index.js then has the name of the map of dist/index.js,
 * but gives itself away by being among that map's sources.
 */
static bool
is_a_source(struct origins *o, const struct sourcemap *map, struct text script)
{
	for (size_t i = 0; i < strings_count(&map->sources); i++) {
		const struct text source = strings_at(&map->sources, i);

		if (!text_starts(source, TEXT("../")) ||
		    !text_equal(path_base(source), path_base(script)))
			continue;
		resolve_source(&o->path, script, source);
		if (text_equal(buf_text(&o->path), script))
			return true;
	}
	return false;
}

static const struct sourcemap *
map_of(struct origins *o, struct text script)
{
	const uint32_t id = intern_add(&o->scripts, script);

	if (id == o->map_of.len) {
		const uint32_t index = locator_find(&o->locator, script);

		VEC_PUSH(o->map_of,
		    index != NONE && !is_a_source(o, &o->locator.maps.at[index], script) ? index
											 : NONE);
	}
	return o->map_of.at[id] != NONE ? &o->locator.maps.at[o->map_of.at[id]] : NULL;
}

/*
 * V8 places a function at the parenthesis before its parameters, so the name at that position is
 * a parameter's, and the function's own lies just before it. A name from another source line
 * belongs to the statement before, as in front of a class.
 */
static struct text
original_name(const struct sourcemap *map, const struct frame *f, const struct segment *at)
{
	const struct segment *before = f->column > 1
	    ? segments_find(&map->segments, (uint32_t)f->line - 1, (uint32_t)f->column - 2)
	    : NULL;

	/* V8's own names, such as <instance_members_initializer>, were never minified. */
	if (TEXT_IS(f->name, FRAME_ANONYMOUS) || text_starts(f->name, TEXT("<")))
		return f->name;
	if (before == NULL || before->name == NONE || before->source != at->source ||
	    before->source_line != at->source_line)
		return f->name;
	const struct text name = strings_at(&map->names, before->name);
	return name.len > 0 ? name : f->name;
}

struct text
origins_map(struct origins *o, struct text frame)
{
	struct frame f = frame_parse(frame);
	const struct sourcemap *map = f.line > 0 && f.column > 0 ? map_of(o, f.path) : NULL;
	const struct segment *at = map != NULL
	    ? segments_find(&map->segments, (uint32_t)f.line - 1, (uint32_t)f.column - 1)
	    : NULL;

	if (at == NULL || at->source == NONE || strings_at(&map->sources, at->source).len == 0)
		return frame;
	o->any_mapped = true;
	resolve_source(&o->path, f.path, strings_at(&map->sources, at->source));
	f = (struct frame){ original_name(map, &f, at), buf_text(&o->path),
		(int64_t)at->source_line + 1, (int64_t)at->source_column + 1, false };
	return sanitize_frame(&o->sanitizer, &f, LEVEL_FRAME);
}

void
origins_free(struct origins *o)
{
	locator_free(&o->locator);
	intern_free(&o->scripts);
	free(o->map_of.at);
	free(o->path.at);
	sanitizer_free(&o->sanitizer);
}
