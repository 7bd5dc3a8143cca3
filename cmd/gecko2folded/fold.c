#include "cmd/gecko2folded/fold.h"

#include <inttypes.h>

#include "common/folded/path.h"

/* In label_of, where NONE is a frame that has not been looked at. */
#define LEFT_OUT (NONE - 1)

static const struct table *
own_or_shared(const struct table *own, const struct table *shared)
{
	return own->name != NULL ? own : shared;
}

static struct view
view_of(const struct thread *t, const struct process *process, const struct tables *shared)
{
	const struct tables *own = &t->tables;

	return (struct view){
		.stacks = own_or_shared(&own->stacks, &shared->stacks),
		.frames = own_or_shared(&own->frames, &shared->frames),
		.funcs = own_or_shared(&own->funcs, &shared->funcs),
		.resources = own_or_shared(&own->resources, &shared->resources),
		.sources = own_or_shared(&own->sources, &shared->sources),
		.strings = own->has_strings ? &own->strings : &shared->strings,
		.process = process,
		.libs = t->own.has_libs ? &t->own : process,
		.raw = t->raw,
	};
}

static bool
has_only_shared(const struct thread *t)
{
	const struct tables *own = &t->tables;

	return own->stacks.name == NULL && own->frames.name == NULL && own->funcs.name == NULL &&
	    own->resources.name == NULL && own->sources.name == NULL && !own->has_strings &&
	    !t->own.has_libs;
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

/* Returns NONE for a stack that inherits its category. */
static uint32_t
find_category(const struct view *v, uint32_t row)
{
	const size_t n = strings_count(&v->process->categories);
	const uint32_t frame = table_find(v->stacks, COL_FRAME, row, v->frames->len);

	/* The oldest files list no categories, and their numbers are not indexes. */
	if (n == 0)
		return NONE;
	if (!table_has(v->frames, COL_CATEGORY))
		return table_index(v->stacks, COL_CATEGORY, row, n);
	return frame != NONE && processed_has_category(v, frame)
	    ? table_index(v->frames, COL_CATEGORY, frame, n)
	    : NONE;
}

static struct text
category_name(const struct view *v, uint32_t category)
{
	return category < strings_count(&v->process->categories)
	    ? strings_at(&v->process->categories, category)
	    : TEXT("Other");
}

/* Returns false for an address that is to be left out. */
static bool
name_address(struct folder *f, struct function *fn)
{
	const struct text symbol =
	    fn->lib != NULL ? symbols_find(f->symbols, fn->lib, fn->offset) : TEXT("");
	const enum addresses policy = f->options->addresses;

	if (symbol.len > 0) {
		fn->frame.name = symbol;
		fn->frame.path = buf_text(&fn->lib->name);
		return true;
	}
	if (fn->lib != NULL && fn->lib->name.len > 0) {
		buf_set(&f->name, buf_text(&fn->lib->name));
		buf_printf(&f->name, "+0x%" PRIx64, fn->offset);
		fn->frame.name = buf_text(&f->name);
	}
	return policy == ADDRESSES_KEEP || (policy == ADDRESSES_BY_FORMAT && !f->view.raw);
}

static uint32_t
label_frame(struct folder *f, uint32_t frame)
{
	struct function fn =
	    f->view.raw ? raw_function(&f->view, frame) : processed_function(&f->view, frame);

	if (fn.address && !name_address(f, &fn))
		return LEFT_OUT;
	if ((f->options->js && !fn.script && !fn.relevant_to_script) ||
	    (f->options->native && fn.script))
		return LEFT_OUT;
	if (TEXT_IS(fn.frame.name, "(root)") && fn.frame.path.len == 0)
		return LEFT_OUT;
	f->path.len = 0;
	path_from_url(&f->path, fn.frame.path);
	fn.frame.path = buf_text(&f->path);
	fn.frame.line = fn.frame.line > 0 ? fn.frame.line : NO_POSITION;
	fn.frame.column = fn.frame.column > 0 ? fn.frame.column : NO_POSITION;
	return sink_label(f->sink, &fn.frame);
}

static uint32_t
label_of(void *context, uint32_t stack)
{
	struct folder *f = context;
	const uint32_t frame = table_find(f->view.stacks, COL_FRAME, stack, f->view.frames->len);

	if (frame == NONE) {
		f->unknown_frames = true;
		return f->options->js ? NONE : sink_named(f->sink, TEXT(FRAME_UNKNOWN));
	}
	if (f->label_of[frame] == NONE)
		f->label_of[frame] = label_frame(f, frame);
	return f->label_of[frame] != LEFT_OUT ? f->label_of[frame] : NONE;
}

static uint32_t
parent_of(void *context, uint32_t stack)
{
	return ((const struct folder *)context)->parent_of[stack];
}

static void
prepare(struct folder *f, const struct view *v)
{
	const size_t n = v->stacks->len;

	if (n > 0 && (!table_has(v->stacks, COL_FRAME) || v->frames->name == NULL))
		die("%s: a thread has stacks but no frames", f->sink->file);
	f->view = *v;
	f->prepared = true;
	f->parent_of = mem_ids(n);
	f->category_of = mem_ids(n);
	f->label_of = mem_ids(v->frames->len);
	f->sums = (struct stack_weights){ .slot_of = mem_ids(n) };
	f->graft = (struct graft){ .parent = parent_of, .label = label_of, .context = f };
	graft_open(&f->graft, n);
	for (uint32_t row = 0; row < n; row++) {
		const uint32_t parent = find_parent(v->stacks, row), own = find_category(v, row);

		f->parent_of[row] = parent;
		f->category_of[row] = own != NONE ? own
		    : parent != NONE              ? f->category_of[parent]
						  : v->process->first_grey;
	}
}

void
fold_forget(struct folder *f)
{
	if (!f->prepared)
		return;
	f->prepared = false;
	free(f->parent_of);
	free(f->category_of);
	free(f->label_of);
	free(f->sums.at);
	free(f->sums.slot_of);
	graft_close(&f->graft);
}

static int
by_category(const void *left, const void *right)
{
	const struct stack_weight *a = left, *b = right;

	return a->category != b->category ? ORDER(a->category, b->category)
					  : ORDER(a->stack, b->stack);
}

static void
add_stacks(struct folder *f)
{
	struct sink *sink = f->sink;
	struct stack_weights *sums = &f->sums;

	for (size_t i = 0; i < sums->len; i++)
		sums->at[i].category = f->category_of[sums->at[i].stack];
	if (f->options->categories)
		VEC_SORT(*sums, by_category);
	graft_rebase(&f->graft, sink->root);
	for (size_t i = 0; i < sums->len; i++) {
		const struct stack_weight *w = &sums->at[i];
		const struct text category = category_name(&f->view, w->category);

		if (f->options->categories && (i == 0 || w->category != w[-1].category))
			graft_rebase(&f->graft,
			    sink_child(sink, sink->root, sink_bracketed(sink, category)));
		if (sink_weigh(sink, w->count, TEXT_IS(category, "Idle")))
			sink_add(
			    sink, f->graft.base, graft_place(&f->graft, sink, w->stack), w->count);
	}
}

void
fold_thread(struct folder *f, const struct thread *t, const struct process *process,
    const struct tables *shared)
{
	const struct view v = view_of(t, process, shared);
	const enum weight weight = f->options->weight;
	struct thread_summary summary;

	f->weight_found |= weigh_is_possible(t, weight);
	buf_set(&f->name, buf_text(&t->process_name));
	if (f->name.len > 0)
		buf_add_byte(&f->name, '/');
	buf_add(&f->name, t->name.len > 0 ? buf_text(&t->name) : TEXT("main"));
	if (!sink_begin_thread(f->sink, buf_text(&f->name), weigh_unit(t, &v, weight)))
		return;
	if (!has_only_shared(t))
		fold_forget(f);
	if (!f->prepared)
		prepare(f, &v);
	weigh_thread(&f->sums, t, &v, weight, &summary);
	add_stacks(f);
	sink_end_thread(f->sink, &summary);
	if (!has_only_shared(t))
		fold_forget(f);
}

void
fold_finish(struct folder *f)
{
	static const char *const needs[] = {
		[WEIGHT_CPU] = "CPU usage (threadCPUDelta), which -w cpu needs",
		[WEIGHT_JS_ALLOC] = "JS allocations, which -w js-alloc needs",
		[WEIGHT_NATIVE_ALLOC] = "native allocations, which -w native-alloc needs",
	};

	if (!f->weight_found && needs[f->options->weight] != NULL)
		die("%s: the profile has no %s", f->sink->file, needs[f->options->weight]);
	if (f->unknown_frames)
		diag_warn(
		    "%s: some stacks have a frame index that is null or names nothing; those frames are " FRAME_UNKNOWN,
		    f->sink->file);
	fold_forget(f);
	free(f->name.at);
	free(f->path.at);
}
