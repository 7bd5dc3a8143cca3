#include "cmd/foldgate/call_path.h"

#include <inttypes.h>

#include "common/folded/frame.h"
#include "common/folded/path.h"
#include "common/report/escape.h"

enum { NAME_BYTES_MAX = 60 };

struct call_path
call_path_of_node(const struct call_tree *tree, uint32_t node)
{
	struct call_path trail = { .len = 0 };

	for (; node != NONE && trail.len < CALL_PATH_FRAMES; node = tree_parent(tree, node))
		trail.labels[trail.len++] = tree_label(tree, node);
	trail.rooted = node == NONE;
	return trail;
}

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
call_path_format(
    struct buf *out, const struct call_path *trail, const struct intern *names, bool markdown)
{
	struct buf name = { 0 };

	if (!trail->rooted)
		buf_add_string(out, markdown ? ELLIPSIS " " ARROW " " : "... > ");
	for (size_t i = trail->len; i-- > 0;) {
		name.len = 0;
		add_short_name(&name, intern_text(names, trail->labels[i]));
		if (markdown)
			escape_code(out, buf_text(&name), NAME_BYTES_MAX, false);
		else
			escape_visible(out, buf_text(&name), NAME_BYTES_MAX);
		if (i > 0)
			buf_add_string(out, markdown ? " " ARROW " " : " > ");
	}
	free(name.at);
}
