#include "cmd/cpuprof2folded/hermes.h"

/* The location is part of the name: "render(app.bundle:12:5)". */
static struct frame
parse_name(struct text name)
{
	const size_t open = frame_find_opening(name);
	struct frame f = frame_named(name);

	if (open == NOT_FOUND)
		return f;
	frame_parse_location(&f, text_slice(name, open + 1, name.len - 1));
	f.name.len = open;
	return f.line != NO_POSITION ? f : frame_named(name);
}

/*
 * The name has the position of the sample, and the members that of the function. A release build
 * has only an offset in the bytecode, which its source map takes for a column of line 1.
 */
static void
read_frame(struct hermes *h, struct json *j, struct callframes *frames, uint32_t node)
{
	enum { LINE, COLUMN, ADDRESS, NAME, PARENT };
	static const struct text keys[] = { JSON_NAME("funcLine"), JSON_NAME("funcColumn"),
		JSON_NAME("funcVirtAddr"), JSON_NAME("name"), JSON_NAME("parent") };
	int64_t numbers[] = {
		[LINE] = NO_POSITION, [COLUMN] = NO_POSITION, [ADDRESS] = NO_POSITION
	};
	bool named = false;

	JSON_EACH_MEMBER (key, j, keys) {
		named |= key == NAME;
		if (key == NAME)
			buf_set(&h->name, json_string(j));
		else if (key == PARENT)
			cpuprofile_link(
			    &h->profile, j, node, cpuprofile_node(&h->profile, json_integer(j)));
		else
			numbers[key] = json_integer(j);
	}
	if (!named)
		return;
	struct frame f = parse_name(buf_text(&h->name));

	if (numbers[LINE] > 0 && f.path.len > 0) {
		f.line = numbers[LINE];
		f.column = numbers[COLUMN];
	} else if (numbers[ADDRESS] >= 0 && numbers[ADDRESS] < INT32_MAX && f.path.len == 0) {
		f = (struct frame){ f.name, TEXT("bytecode"), 1, numbers[ADDRESS] + 1, false };
	}
	cpuprofile_define(&h->profile, j, node, callframe_add(frames, &f));
}

void
hermes_read_frames(struct hermes *h, struct json *j, struct callframes *frames)
{
	struct cpuprofile *p = &h->profile;

	p->kind = PROFILE_HERMES;
	p->has_nodes = p->has_samples = true;
	for (json_enter(j, JSON_OBJECT); json_key(j);) {
		uint64_t number = 0;

		if (text_to_unsigned(json_taken(j), 10, &number))
			read_frame(h, j, frames, cpuprofile_node(p, (int64_t)number));
		else
			json_skip(j);
	}
}

void
hermes_read_sample(struct hermes *h, struct json *j, struct trace *trace)
{
	enum { PID, TID, TIME, FRAME };
	static const struct text keys[] = { JSON_NAME("pid"), JSON_NAME("tid"), JSON_NAME("ts"),
		JSON_NAME("sf") };
	struct hermes_sample s = { .node = NONE, .order = h->samples.len };
	uint32_t ids[] = { [PID] = NONE, [TID] = NONE };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == TIME)
			s.time = cpuprofile_read_time(j);
		else if (key == FRAME)
			s.node = cpuprofile_node(&h->profile, json_integer(j));
		else
			ids[key] = intern_add(&trace->words, json_scalar(j));
	}
	if (s.node == NONE) {
		h->frameless++;
		return;
	}
	s.thread = pairs_add(&trace->threads, ids[PID], ids[TID]);
	VEC_PUSH(h->samples, s);
}

static int
by_thread(const void *left, const void *right)
{
	const struct hermes_sample *a = left, *b = right;

	return a->thread != b->thread ? ORDER(a->thread, b->thread) : ORDER(a->order, b->order);
}

void
hermes_fold(struct hermes *h, struct fold_state *f, struct trace *trace)
{
	struct cpuprofile *p = &h->profile;

	if (h->frameless > 0)
		die("%s: %zu samples have no \"sf\" to name their stack", f->converter->file,
		    h->frameless);
	cpuprofile_seal(p, f->converter->file);
	VEC_SORT(h->samples, by_thread);
	for (size_t i = 0; i < h->samples.len;) {
		const uint32_t thread = h->samples.at[i].thread;
		const double start = (double)(h->samples.at[i].time - h->samples.at[0].time) / 1000;

		p->samples.len = p->deltas.len = 0;
		for (int64_t before = h->samples.at[i].time;
		     i < h->samples.len && h->samples.at[i].thread == thread; i++) {
			VEC_PUSH(p->samples, h->samples.at[i].node);
			VEC_PUSH(p->deltas, h->samples.at[i].time - before);
			before = h->samples.at[i].time;
		}
		fold_profile(
		    f, p, start, trace_thread_name(trace, thread), trace_thread_id(trace, thread));
	}
}

void
hermes_free(struct hermes *h)
{
	cpuprofile_free(&h->profile);
	free(h->samples.at);
	free(h->name.at);
}
