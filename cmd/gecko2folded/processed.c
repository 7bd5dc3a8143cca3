/*
 * In processed files a function is spread over several tables. Producers bend the rules of the
 * version that they claim, so the layout is told from the columns. Declared in frame_info.h.
 */
#include "cmd/gecko2folded/frame_info.h"

/* Where a table has flags, an absent value is stored as 0, and only these tell. */
enum {
	FRAME_HAS_ADDRESS = 2,
	FRAME_HAS_CATEGORY = 4,
	FRAME_HAS_LINE = 16,
	FRAME_HAS_ORIGINAL = 64
};
enum {
	FUNC_IS_JS = 1,
	FUNC_IS_RELEVANT = 2,
	FUNC_HAS_RESOURCE = 4,
	FUNC_HAS_SOURCE = 8,
	FUNC_HAS_LINE = 16,
	FUNC_HAS_COLUMN = 32,
	FUNC_HAS_ORIGINAL = 64
};
enum { RESOURCE_LIBRARY = 1 };

/* True too if the table has no flags. */
static bool
flagged(const struct table *t, size_t row, uint32_t flag)
{
	if (!table_has(t, COL_FLAGS))
		return true;
	const uint32_t flags = table_find(t, COL_FLAGS, row, NONE);
	return flags != NONE && (flags & flag) != 0;
}

static bool
is_set(const struct table *t, size_t row, enum column column, uint32_t flag)
{
	return table_has(t, COL_FLAGS) ? flagged(t, row, flag) : table_cell(t, column, row) > 0;
}

static uint32_t
index_if(const struct table *t, size_t row, enum column column, uint32_t flag, size_t limit)
{
	return flagged(t, row, flag) ? table_index(t, column, row, limit) : NONE;
}

static int64_t
position_if(const struct table *t, size_t row, enum column column, uint32_t flag)
{
	const uint32_t n = table_find(t, column, row, NONE);

	return n != NONE && flagged(t, row, flag) ? (int64_t)n : NO_POSITION;
}

bool
processed_has_category(const struct view *v, uint32_t frame)
{
	return flagged(v->frames, frame, FRAME_HAS_CATEGORY);
}

/* The viewer may have applied a source map. */
static bool
find_original(const struct view *v, uint32_t func, struct frame *f)
{
	const uint32_t row =
	    index_if(v->funcs, func, COL_ORIGINAL, FUNC_HAS_ORIGINAL, v->originals->len);
	const uint32_t source =
	    row != NONE ? table_index(v->originals, COL_SOURCE, row, v->sources->len) : NONE;

	if (source == NONE)
		return false;
	f->path = view_string(v, v->sources, COL_SOURCE_NAME, source);
	f->line = position_if(v->originals, row, COL_OWN_LINE, 0);
	f->column = position_if(v->originals, row, COL_OWN_COLUMN, 0);
	return true;
}

int64_t
view_running_line(const struct view *v, uint32_t frame)
{
	const uint32_t func = table_find(v->frames, COL_FUNC, frame, v->funcs->len);

	if (func == NONE || !find_original(v, func, &(struct frame){ 0 }))
		return position_if(v->frames, frame, COL_OWN_LINE, FRAME_HAS_LINE);
	const uint32_t row =
	    index_if(v->frames, frame, COL_ORIGINAL, FRAME_HAS_ORIGINAL, v->originals->len);

	return row != NONE ? position_if(v->originals, row, COL_OWN_LINE, 0) : NO_POSITION;
}

static void
find_source(const struct view *v, uint32_t func, struct frame *f)
{
	const uint32_t source =
	    index_if(v->funcs, func, COL_SOURCE, FUNC_HAS_SOURCE, v->sources->len);

	if (source != NONE)
		f->path = view_string(v, v->sources, COL_SOURCE_NAME, source);
	else if (table_index(v->funcs, COL_FILE_NAME, func, strings_count(v->strings)) != NONE)
		f->path = view_string(v, v->funcs, COL_FILE_NAME, func);
	else
		return;
	f->line = position_if(v->funcs, func, COL_LINE, FUNC_HAS_LINE);
	f->column = position_if(v->funcs, func, COL_COLUMN, FUNC_HAS_COLUMN);
}

/* Before version 18, "a.js:3:9" was taken for line 9 of the file "a.js:3". */
static void
recover_column(struct frame *f)
{
	struct frame split = *f;

	frame_parse_location(&split, f->path);
	if (split.line != NO_POSITION && split.column == NO_POSITION) {
		split.column = f->line;
		*f = split;
	}
}

/* Returns the name of the function's library, which may be empty, and sets its lib. */
static struct text
find_library(const struct view *v, uint32_t frame, uint32_t func, struct frame_info *f)
{
	const uint32_t resource =
	    index_if(v->funcs, func, COL_RESOURCE, FUNC_HAS_RESOURCE, v->resources->len);
	uint32_t lib = index_if(v->frames, frame, COL_LIB, FRAME_HAS_ADDRESS, v->libs->libs.len);

	if (lib == NONE && resource != NONE)
		lib = table_index(v->resources, COL_LIB, resource, v->libs->libs.len);
	if (lib != NONE) {
		f->lib = &v->libs->libs.at[lib];
		return buf_text(&f->lib->name);
	}
	if (resource == NONE || table_cell(v->resources, COL_TYPE, resource) != RESOURCE_LIBRARY ||
	    isnan(table_cell(v->resources, COL_NAME, resource)))
		return TEXT("");
	return view_string(v, v->resources, COL_NAME, resource);
}

static void
describe_native(const struct view *v, uint32_t frame, uint32_t func, struct frame_info *f)
{
	const struct text library = find_library(v, frame, func, f);
	double offset = flagged(v->frames, frame, FRAME_HAS_ADDRESS)
	    ? table_cell(v->frames, COL_ADDRESS, frame)
	    : -1;

	f->address = raw_parse_address(f->frame.name, &f->offset);
	if (!f->address) {
		f->frame.path = library;
		if (library.len == 0 && !v->process->imported)
			f->frame.name = raw_without_source_number(f->frame.name);
		return;
	}
	/* The name may be an absolute address, which differs from run to run. */
	if (!(offset >= 0))
		offset = table_cell(v->funcs, COL_ADDRESS, func);
	if (offset >= 0 && offset < 0x1p63)
		f->offset = (uint64_t)offset;
}

struct frame_info
processed_frame_info(const struct view *v, uint32_t frame)
{
	const struct table *funcs = v->funcs;
	const uint32_t func = table_find(v->frames, COL_FUNC, frame, funcs->len);

	if (func == NONE)
		table_fail(v->frames, COL_FUNC, frame, "an index that names no function");
	struct frame_info f = { .frame = frame_named(view_string(v, funcs, COL_NAME, func)) };

	f.script = is_set(funcs, func, COL_IS_JS, FUNC_IS_JS);
	f.relevant_to_script = is_set(funcs, func, COL_RELEVANT, FUNC_IS_RELEVANT);
	if (!find_original(v, func, &f.frame))
		find_source(v, func, &f.frame);
	f.has_source = f.frame.path.len > 0;
	if (f.script && !table_has(funcs, COL_FILE_NAME) && !table_has(funcs, COL_SOURCE))
		f.frame = raw_parse_location(f.frame.name).frame;
	else if (f.script && !table_has(funcs, COL_COLUMN))
		recover_column(&f.frame);
	else if (!f.script && f.frame.path.len == 0)
		describe_native(v, frame, func, &f);
	f.has_source |= f.script;
	if (f.script && text_starts(f.frame.name, TEXT("(root scope) ")))
		f.frame.name = TEXT("");
	if (!table_has(funcs, COL_RELEVANT) && !table_has(funcs, COL_FLAGS))
		raw_guess_relevance(&f);
	return f;
}
