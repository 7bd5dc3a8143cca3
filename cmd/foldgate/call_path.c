#include "cmd/foldgate/call_path.h"

#include <inttypes.h>

#include "common/frame/frame.h"
#include "common/frame/path.h"
#include "common/report/escape.h"

enum { FRAMES_SHOWN = 4, NAME_BYTES_MAX = 60 };

/* A name that says nothing gets its file's name and line. */
static void
add_short_name(struct buf *out, struct text key)
{
	const struct frame f = frame_parse(key);

	buf_add(out, f.name);
	if (!frame_has_location(&f) || !TEXT_IS(f.name, FRAME_ANONYMOUS))
		return;
	buf_add_byte(out, ' ');
	buf_add(out, text_starts(f.path, TEXT("node:")) ? f.path : path_base(f.path));
	if (f.line != NO_POSITION)
		buf_printf(out, ":%" PRId64, f.line);
}

void
call_path_add(struct buf *out, const struct call_tree *tree, uint32_t node,
    const struct intern *names, bool markdown)
{
	struct ids path = { 0 };
	struct buf name = { 0 };

	tree_labels(tree, node, &path);
	if (path.len > FRAMES_SHOWN)
		buf_add_string(out, markdown ? ELLIPSIS " " ARROW " " : "... > ");
	for (size_t i = path.len - MIN(path.len, FRAMES_SHOWN); i < path.len; i++) {
		name.len = 0;
		add_short_name(&name, intern_text(names, path.at[i]));
		if (markdown)
			escape_code(out, buf_text(&name), NAME_BYTES_MAX, false);
		else
			escape_visible(out, buf_text(&name), NAME_BYTES_MAX);
		if (i + 1 < path.len)
			buf_add_string(out, markdown ? " " ARROW " " : " > ");
	}
	free(path.at);
	free(name.at);
}
