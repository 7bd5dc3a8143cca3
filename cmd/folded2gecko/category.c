#include "cmd/folded2gecko/category.h"

#include "common/frame/owner.h"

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

enum category
category_of(struct text frame, struct patterns *script)
{
	const struct frame f = frame_parse(frame);

	if (script->len > 0 ? patterns_match(script, frame.ptr)
			    : frame_is_script(&f) && !text_ends(f.name, TEXT("[c function]")))
		return CATEGORY_SCRIPT;
	if (TEXT_IS(frame, FRAME_IDLE))
		return CATEGORY_IDLE;
	/* A marker is its own owner. */
	if (owner_kind(frame) == OWNER_GC)
		return CATEGORY_GC;
	return f.path.len == 0 && frame_is_marker(frame) ? CATEGORY_OTHER : CATEGORY_NATIVE;
}
