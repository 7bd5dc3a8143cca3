#include "cmd/cpuprof2folded/hermes.h"

#include "cmd/cpuprof2folded/nodes.h"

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

void
hermes_read_frames(struct hermes *h, struct json *j, struct callframes *frames)
{
	enum { NAME, PARENT };
	static const struct text keys[] = { JSON_NAME("name"), JSON_NAME("parent") };
	struct profile *p = &h->profile;

	p->kind = PROFILE_HERMES;
	p->has_nodes = p->has_samples = true;
	for (json_enter(j, JSON_OBJECT); json_key(j);) {
		uint64_t number = 0;

		if (!text_to_unsigned(json_taken(j), 10, &number)) {
			json_skip(j);
			continue;
		}
		const uint32_t node = profile_node(p, (int64_t)number);

		JSON_EACH_MEMBER (key, j, keys) {
			if (key == NAME) {
				const struct frame f = parse_name(json_string(j));

				profile_define(p, j, node, callframe_add(frames, &f));
			} else {
				profile_link(p, j, node, profile_node(p, json_integer(j)));
			}
		}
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
			s.time = nodes_read_time(j);
		else if (key == FRAME)
			s.node = profile_node(&h->profile, json_integer(j));
		else
			ids[key] = trace_read_word(trace, j);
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
hermes_fold(struct hermes *h, struct folder *f, const struct trace *trace)
{
	struct profile *p = &h->profile;

	if (h->frameless > 0)
		die("%s: %zu samples have no \"sf\" to name their stack", f->sink->file,
		    h->frameless);
	profile_seal(p, f->sink->file);
	VEC_SORT(h->samples, by_thread);
	for (size_t i = 0; i < h->samples.len;) {
		const uint32_t thread = h->samples.at[i].thread;

		p->samples.len = p->deltas.len = 0;
		for (int64_t before = h->samples.at[i].time;
		     i < h->samples.len && h->samples.at[i].thread == thread; i++) {
			VEC_PUSH(p->samples, h->samples.at[i].node);
			VEC_PUSH(p->deltas, h->samples.at[i].time - before);
			before = h->samples.at[i].time;
		}
		fold_profile(f, p, trace_thread_name(trace, thread));
	}
}

void
hermes_free(struct hermes *h)
{
	profile_free(&h->profile);
	free(h->samples.at);
}
