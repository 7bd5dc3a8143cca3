#include "cmd/gecko2folded/fold.h"

#include <inttypes.h>

#include "common/frame/path.h"

/* In label_of, where NONE is a frame that has not been looked at. */
#define LEFT_OUT (NONE - 1)

enum { RAW_WITH_CATEGORIES = 11, PROCESSED_WITH_CATEGORIES = 12 };

static const struct table *
own_or_shared(const struct tables *own, const struct tables *shared, enum table_id id)
{
	return own->of[id].name != NULL ? &own->of[id] : &shared->of[id];
}

static struct view
view_of(const struct thread *t, const struct process *process, const struct tables *shared)
{
	const struct tables *own = &t->tables;

	return (struct view){
		.stacks = own_or_shared(own, shared, STACKS),
		.frames = own_or_shared(own, shared, FRAMES),
		.funcs = own_or_shared(own, shared, FUNCS),
		.resources = own_or_shared(own, shared, RESOURCES),
		.sources = own_or_shared(own, shared, SOURCES),
		.originals = own_or_shared(own, shared, ORIGINALS),
		.strings = own->has_strings ? &own->strings : &shared->strings,
		.process = process,
		.libs = t->own.has_libs ? &t->own : process,
		.raw = t->raw,
	};
}

static bool
has_only_shared(const struct thread *t)
{
	for (size_t i = 0; i < TABLES; i++)
		if (t->tables.of[i].name != NULL)
			return false;
	return !t->tables.has_strings && !t->own.has_libs;
}

/* A parent comes before its children, so there can be no cycle. */
static uint32_t
find_parent(const struct table *stacks, uint32_t row)
{
	const bool relative = table_has(stacks, COL_PREFIX_OFFSET);
	const enum column column = relative ? COL_PREFIX_OFFSET : COL_PREFIX;
	const double cell = table_cell(stacks, column, row);
	const uint32_t index = table_find(stacks, column, row, (size_t)row + relative);

	if (index != NONE)
		return !relative ? index : index > 0 ? row - index : NONE;
	if (!table_has(stacks, column) || !(isnan(cell) || (cell == -1 && !relative)))
		table_fail(stacks, column, row,
		    "which is no earlier row: a cycle, or an index that names nothing");
	return NONE;
}

/* What the viewer takes for a file that lists none. The first is grey. */
static const char *const default_categories[] = { "Other", "Idle", "Layout", "JavaScript",
	"GC / CC", "Network", "Graphics", "DOM" };

/* Returns NONE for a stack that inherits its category. */
static uint32_t
find_category(const struct view *v, uint32_t row)
{
	const size_t n = strings_count(&v->process->categories);
	const bool by_frame = table_has(v->frames, COL_CATEGORY);
	const struct table *t = by_frame ? v->frames : v->stacks;

	if (by_frame)
		row = table_find(v->stacks, COL_FRAME, row, v->frames->len);
	if (row == NONE || (by_frame && !processed_has_category(v, row)))
		return NONE;
	if (n > 0)
		return table_index(t, COL_CATEGORY, row, n);
	/* The oldest files list no categories either, but their numbers are not indexes. */
	if (v->raw ? v->process->version < RAW_WITH_CATEGORIES
		   : v->process->processed_version < PROCESSED_WITH_CATEGORIES)
		return NONE;
	return table_find(t, COL_CATEGORY, row, LENGTH(default_categories));
}

static struct text
category_name(const struct view *v, uint32_t category)
{
	if (category == NONE)
		return TEXT("Other");
	return strings_count(&v->process->categories) > 0
	    ? strings_at(&v->process->categories, category)
	    : text_of(default_categories[category]);
}

/* Returns false for an address that is to be left out. */
static bool
name_address(struct fold_state *f, struct frame_info *info)
{
	const struct text symbol =
	    info->lib != NULL ? symbols_find(f->symbols, info->lib, info->offset) : TEXT("");
	const enum addresses policy = f->settings->addresses;

	if (symbol.len > 0) {
		info->frame.name = symbol;
		info->frame.path = buf_text(&info->lib->name);
		return true;
	}
	if (info->lib != NULL && info->lib->name.len > 0) {
		buf_set(&f->name, buf_text(&info->lib->name));
		buf_printf(&f->name, "+0x%" PRIx64, info->offset);
		info->frame.name = buf_text(&f->name);
	}
	return policy == ADDRESSES_KEEP || (policy == ADDRESSES_BY_FORMAT && !f->view.raw);
}

static uint32_t
label_frame(struct fold_state *f, uint32_t frame)
{
	struct frame_info info =
	    f->view.raw ? raw_frame_info(&f->view, frame) : processed_frame_info(&f->view, frame);

	if (info.address && !name_address(f, &info))
		return LEFT_OUT;
	if ((f->settings->js && !info.script && !info.relevant_to_script) ||
	    (f->settings->native && info.script))
		return LEFT_OUT;
	if (TEXT_IS(info.frame.name, "(root)") && info.frame.path.len == 0)
		return LEFT_OUT;
	f->path.len = 0;
	path_from_url(&f->path, info.frame.path);
	info.frame.path = buf_text(&f->path);
	if (f->converter->lines) {
		info.frame.line =
		    info.has_source ? view_running_line(&f->view, frame) : NO_POSITION;
		info.frame.column = NO_POSITION;
	}
	info.frame.line = info.frame.line > 0 ? info.frame.line : NO_POSITION;
	info.frame.column = info.frame.column > 0 ? info.frame.column : NO_POSITION;
	return stacks_label(f->converter->stacks, &info.frame);
}

static uint32_t
label_of(void *context, uint32_t stack)
{
	struct fold_state *f = context;
	const uint32_t frame = table_find(f->view.stacks, COL_FRAME, stack, f->view.frames->len);

	if (frame == NONE) {
		f->unknown_frames = true;
		return f->settings->js ? NONE
				       : stacks_named(f->converter->stacks, TEXT(FRAME_UNKNOWN));
	}
	if (f->label_of[frame] == NONE)
		f->label_of[frame] = label_frame(f, frame);
	return f->label_of[frame] != LEFT_OUT ? f->label_of[frame] : NONE;
}

static uint32_t
parent_of(void *context, uint32_t stack)
{
	return ((const struct fold_state *)context)->parent_of[stack];
}

static void
prepare(struct fold_state *f, const struct view *v)
{
	const size_t n = v->stacks->len;

	if (n > 0 && (!table_has(v->stacks, COL_FRAME) || v->frames->name == NULL))
		die("%s: a thread has stacks but no frames", f->converter->file);
	f->view = *v;
	f->parent_of = array_ids(n);
	f->category_of = array_ids(n);
	f->label_of = array_ids(v->frames->len);
	f->tree = (struct source_tree){
		.parent = parent_of, .label = label_of, .context = f, .stacks = f->converter->stacks
	};
	for (uint32_t row = 0; row < n; row++) {
		const uint32_t parent = find_parent(v->stacks, row), own = find_category(v, row);

		f->parent_of[row] = parent;
		f->category_of[row] = own != NONE ? own
		    : parent != NONE              ? f->category_of[parent]
						  : v->process->first_grey;
	}
}

void
fold_forget(struct fold_state *f)
{
	if (f->parent_of == NULL)
		return;
	free(f->parent_of);
	f->parent_of = NULL;
	free(f->category_of);
	free(f->label_of);
	source_tree_free(&f->tree);
}

static struct sample
place_sample(void *context, uint32_t stack)
{
	struct fold_state *f = context;
	struct stacks *stacks = f->converter->stacks;
	const struct text category = category_name(&f->view, f->category_of[stack]);
	struct sample s = { .node = NONE, .flags = TEXT_IS(category, "Idle") ? SAMPLE_IDLE : 0 };

	if (!converter_needs_stack(f->converter, &s))
		return s;
	s.node = source_tree_node(&f->tree, stack);
	if (f->settings->categories)
		s.node = stacks_graft(
		    stacks, stacks_child(stacks, NONE, stacks_bracketed(stacks, category)), s.node);
	return s;
}

/* Each process of a raw file counts from its own start. */
static double
start_of(struct fold_state *f, const struct process *process)
{
	if (!f->has_origin && process->start != 0) {
		f->origin = process->start;
		f->has_origin = true;
	}
	return process->start != 0 ? process->start - f->origin : 0;
}

void
fold_thread(struct fold_state *f, const struct thread *t, const struct process *process,
    const struct tables *shared)
{
	const struct view v = view_of(t, process, shared);
	const enum weight weight = f->settings->weight;
	struct weighing w = { .thread = t,
		.view = &v,
		.weight = weight,
		.start = start_of(f, process),
		.place = place_sample,
		.context = f };
	struct thread_info info = weigh_describe(&w);

	f->weight_found |= weigh_is_possible(t, weight);
	buf_set(&f->name, buf_text(&t->process_name));
	buf_repeat(&f->name, '/', f->name.len > 0);
	buf_add(&f->name, t->name.len > 0 ? buf_text(&t->name) : TEXT("main"));
	buf_set(&f->path, buf_text(&t->pid));
	buf_repeat(&f->path, '/', t->pid.len > 0 && t->tid.len > 0);
	buf_add(&f->path, buf_text(&t->tid));
	info.name = buf_text(&f->name);
	info.id = buf_text(&f->path);
	w.timeline = converter_thread(f->converter, &info);
	if (w.timeline == NULL)
		return;
	if (!has_only_shared(t))
		fold_forget(f);
	if (f->parent_of == NULL)
		prepare(f, &v);
	weigh_thread(&w);
	if (!has_only_shared(t))
		fold_forget(f);
}

void
fold_finish(struct fold_state *f)
{
	static const char *const needs[] = {
		[WEIGHT_CPU] = "CPU usage (threadCPUDelta), which -w cpu needs",
		[WEIGHT_JS_ALLOC] = "JS allocations, which -w js-alloc needs",
		[WEIGHT_NATIVE_ALLOC] = "native allocations, which -w native-alloc needs",
	};

	if (!f->weight_found && needs[f->settings->weight] != NULL)
		die("%s: the profile has no %s", f->converter->file, needs[f->settings->weight]);
	if (f->unknown_frames)
		diag_warn(
		    "%s: some stacks have a frame index that is null or names nothing; those frames are " FRAME_UNKNOWN,
		    f->converter->file);
	fold_forget(f);
	free(f->name.at);
	free(f->path.at);
}
