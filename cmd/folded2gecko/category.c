#include "cmd/folded2gecko/category.h"

#include "common/folded/frame.h"
#include "common/folded/path.h"

void
category_put_all(struct json_writer *w)
{
	static const struct {
		const char *name, *color;
	} all[] = {
		[CATEGORY_OTHER] = { "Other", "grey" },
		[CATEGORY_SCRIPT] = { "Script", "yellow" },
		[CATEGORY_NATIVE] = { "Native", "blue" },
		[CATEGORY_GC] = { "GC", "orange" },
		[CATEGORY_IDLE] = { "Idle", "transparent" },
	};

	json_begin(w, "categories", '[');
	for (size_t i = 0; i < LENGTH(all); i++) {
		json_begin(w, NULL, '{');
		json_put_text(w, "name", text_of(all[i].name));
		json_put_text(w, "color", text_of(all[i].color));
		json_put_raw(w, "subcategories", "[\"Other\"]");
		json_end(w, '}');
	}
	json_end(w, ']');
}

static bool
is_native_source(struct text path)
{
	static const char *const extensions[] = { ".c", ".h", ".cc", ".hh", ".cpp", ".hpp", ".cxx",
		".hxx", ".c++", ".h++", ".C", ".tcc", ".inl", ".ipp", ".rs" };

	for (size_t i = 0; i < LENGTH(extensions); i++)
		if (text_ends(path, text_of(extensions[i])))
			return true;
	return false;
}

/* The file of "git:HOST/REPO:PATH:REV" is its PATH. */
static struct text
file_of(struct text path)
{
	return text_starts(path, TEXT("git:")) && text_count(path, ':') >= 3
	    ? text_slice(path, 0, text_find_last(path, TEXT(":")))
	    : path;
}

/* perf gives the kernel, or a program, in place of a source. */
static bool
is_module(const struct frame *f)
{
	return path_is_library(f->path) || text_starts(f->path, TEXT("[")) ||
	    (f->line == NO_POSITION && text_starts(f->path, TEXT("/")) &&
		!text_has(path_base(f->path), TEXT(".")));
}

static bool
is_script(const struct frame *f)
{
	return frame_has_location(f) && !is_module(f) && !is_native_source(file_of(f->path)) &&
	    !text_ends(f->name, TEXT("[c function]"));
}

enum category
category_of(struct text frame, struct patterns *script)
{
	const struct frame f = frame_parse(frame);

	if (script->len > 0 ? patterns_match(script, frame.ptr) : is_script(&f))
		return CATEGORY_SCRIPT;
	if (TEXT_IS(frame, FRAME_IDLE))
		return CATEGORY_IDLE;
	/* V8 and Ruby's profilers, and Hermes. */
	if (text_starts(frame, TEXT("(garbage collect")) || text_starts(frame, TEXT("[GC")))
		return CATEGORY_GC;
	return f.path.len == 0 && frame_is_marker(frame) ? CATEGORY_OTHER : CATEGORY_NATIVE;
}
