#include "cmd/foldmd/minified.h"

#include "cmd/foldmd/cells.h"
#include "common/folded/frame.h"
#include "common/folded/path.h"
#include "common/io/paths.h"
#include "common/report/escape.h"

/* Only the functions that the reader will see count. */
enum { FUNCTIONS_TRIED = 20 };
/* Minified code has names no longer than this, or functions that start farther along a line. */
enum { SHORT_NAME = 2, FAR_COLUMN = 200 };

static bool
has_map_beside(struct text script)
{
	struct buf map = { 0 };

	buf_add(&map, path_without_query(script));
	buf_add_string(&map, ".map");
	const bool found = paths_is_regular(buf_string(&map));

	free(map.at);
	return found;
}

void
minified_plan(struct report *r, struct section s)
{
	struct rows rows = report_rank(r, VIEW_FUNCTIONS, false);

	for (size_t i = 0; i < MIN(rows.len, FUNCTIONS_TRIED) && s.text.len == 0; i++) {
		const struct frame f = frame_parse(rows.at[i].key);

		if (f.column == NO_POSITION || (f.name.len > SHORT_NAME && f.column < FAR_COLUMN) ||
		    !has_map_beside(f.path))
			continue;
		buf_add_string(&s.text, "The names in ");
		escape_code(&s.text, names_relative(&r->names, f.path), cells_name_limit(r), false);
		buf_add_string(&s.text,
		    " look minified, and a source map lies beside it: to restore them, pass each profile through `foldmap -a -H` first.\n");
	}
	free(rows.at);
	report_add_text(r, s);
}
