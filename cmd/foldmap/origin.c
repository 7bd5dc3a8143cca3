#include "cmd/foldmap/origin.h"

#include "cmd/foldmap/resolve.h"
#include "common/frame/path.h"

static struct text
resolve_source(struct origins *o, const struct located *found, struct text source)
{
	o->path.len = 0;
	resolve_url(&o->path, buf_text(&found->base), source);
	return buf_text(&o->path);
}

/*
 * Deno maps positions by itself. Its src/index.js then has the name of the map of dist/index.js,
 * but gives itself away by being among that map's sources.
 */
static bool
is_a_source(struct origins *o, const struct located *found)
{
	const struct strings *sources = &o->locator.maps.at[found->map].sources;
	const struct text script = buf_text(&found->base);

	for (size_t i = 0; i < strings_count(sources); i++) {
		const struct text source = strings_at(sources, i);

		if (text_starts(source, TEXT("../")) &&
		    text_equal(resolve_source(o, found, source), script))
			return true;
	}
	return false;
}

/* Returns NULL for a script with no map. */
static struct script *
script_at(struct origins *o, struct text path)
{
	const uint32_t id = intern_add(&o->script_paths, path);

	if (id == o->scripts.len) {
		struct located found = locator_find(&o->locator, path);

		if (found.map != NONE && !found.linked && is_a_source(o, &found))
			found.map = NONE;
		VEC_PUSH(o->scripts, (struct script){ .located = found });
	}
	return o->scripts.at[id].located.map != NONE ? &o->scripts.at[id] : NULL;
}

static struct text
class_name(struct script *script, const struct sourcemap *map, const struct frame *f)
{
	if (!script->scanned) {
		struct buf code = { 0 };

		located_read_script(&script->located, &code);
		classes_scan(&script->classes, buf_text(&code));
		free(code.at);
		script->scanned = true;
	}
	return classes_name(&script->classes, map, f);
}

/*
 * V8 places a function at the parenthesis before its parameters, so the name at that position is
 * a parameter's, and the function's own lies just before it. A name from another source line
 * belongs to the statement before, as in front of a class.
 */
static struct text
original_name(struct script *script, const struct sourcemap *map, const struct frame *f,
    const struct segment *at)
{
	const struct segment *before = f->column > 1
	    ? segments_find(&map->segments, (uint32_t)f->line - 1, (uint32_t)f->column - 2)
	    : NULL;

	/* V8's own names, such as <instance_members_initializer>, were never minified. */
	if (TEXT_IS(f->name, FRAME_ANONYMOUS) || text_starts(f->name, TEXT("<")))
		return f->name;
	/* In bytecode, what lies just before is the end of another function. */
	if (map->of_bytecode || TEXT_IS(f->path, UNNAMED_BYTECODE))
		return f->name;
	struct text name = class_name(script, map, f);
	if (name.len == 0 && before != NULL && before->source == at->source &&
	    before->source_line == at->source_line)
		name = sourcemap_name(map, before);
	return name.len > 0 && !TEXT_IS(name, "constructor") ? name : f->name;
}

struct text
origins_map(struct origins *o, struct text frame)
{
	struct frame f = frame_parse(frame);
	struct script *script = f.line > 0 && f.column > 0 ? script_at(o, f.path) : NULL;
	const struct sourcemap *map =
	    script != NULL ? &o->locator.maps.at[script->located.map] : NULL;
	const struct segment *at = map != NULL
	    ? segments_find(&map->segments, (uint32_t)f.line - 1, (uint32_t)f.column - 1)
	    : NULL;

	if (at == NULL || at->source == NONE || strings_at(&map->sources, at->source).len == 0)
		return frame;
	o->any_mapped = true;
	f = (struct frame){ original_name(script, map, &f, at),
		resolve_source(o, &script->located, strings_at(&map->sources, at->source)),
		(int64_t)at->source_line + 1, (int64_t)at->source_column + 1, false };
	return sanitize_frame(&o->sanitizer, &f, LEVEL_FRAME);
}

void
origins_free(struct origins *o)
{
	locator_free(&o->locator);
	intern_free(&o->script_paths);
	for (size_t i = 0; i < o->scripts.len; i++) {
		located_free(&o->scripts.at[i].located);
		classes_free(&o->scripts.at[i].classes);
	}
	free(o->scripts.at);
	free(o->path.at);
	sanitizer_free(&o->sanitizer);
}
