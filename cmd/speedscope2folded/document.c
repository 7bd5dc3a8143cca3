#include "cmd/speedscope2folded/document.h"

#include <inttypes.h>

#include "common/frame/path.h"

static uint32_t
read_frame(struct document *d, struct json *j)
{
	enum { NAME, PATH, LINE, COLUMN };
	static const struct text keys[] = { JSON_NAME("name"), JSON_NAME("file"), JSON_NAME("line"),
		JSON_NAME("col") };
	struct frame f = frame_named(TEXT(""));
	struct buf name = { 0 }, path = { 0 };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == NAME) {
			buf_set(&name, json_string(j));
		} else if (key == PATH) {
			path.len = 0;
			path_from_url(&path, json_string(j));
		} else {
			const int64_t n = json_integer(j);

			*(key == LINE ? &f.line : &f.column) =
			    n >= 0 && n <= UINT32_MAX ? n : NO_POSITION;
		}
	}
	f.name = buf_text(&name);
	const struct frame bare = frame_parse(f.name);

	/* An address names its library already. */
	if (!bare.address || !text_equal(bare.path, buf_text(&path)))
		f.path = buf_text(&path);
	const uint32_t label = stacks_label(d->stacks, &f);

	free(name.at);
	free(path.at);
	return label;
}

static inline uint32_t
read_frame_number(struct document *d, struct json *j)
{
	const int64_t n = json_integer(j);

	if (n < 0 || n >= NONE)
		json_fail(j, "there is no frame %" PRId64, n);
	if ((uint64_t)n >= d->frames_needed) {
		d->frames_needed = (uint64_t)n + 1;
		d->needed_at = tokenizer_offset(j);
	}
	return (uint32_t)n;
}

static uint32_t
read_stack(struct document *d, struct json *j)
{
	uint32_t node = NONE;
	size_t depth = 0;

	JSON_EACH_ITEM (j) {
		if (depth == LINE_FRAMES_MAX)
			json_fail(j, LINE_TOO_DEEP);
		node = tree_step(&d->tree, depth++, read_frame_number(d, j));
	}
	return node;
}

static void
read_event(struct document *d, struct thread *p, struct json *j)
{
	enum { TYPE, FRAME, AT };
	static const struct text keys[] = { JSON_NAME("type"), JSON_NAME("frame"),
		JSON_NAME("at") };
	struct event e = { 0 };
	unsigned seen = 0;

	JSON_EACH_MEMBER (key, j, keys) {
		seen |= 1U << key;
		if (key == FRAME) {
			e.frame = read_frame_number(d, j);
		} else if (key == AT) {
			strings_add(&p->times, j, json_scalar(j));
		} else {
			e.opens = TEXT_IS(json_string(j), "O");
			if (!e.opens && !TEXT_IS(json_taken(j), "C"))
				json_fail(j, "an event's type is %s, not \"O\" or \"C\"",
				    QUOTE(json_taken(j)));
		}
	}
	VEC_PUSH(p->events, e);
	if (seen + 1 != 1U << LENGTH(keys) || strings_count(&p->times) != p->events.len)
		json_fail(j, "an event needs one \"type\", \"frame\" and \"at\"");
}

static void
read_profile(struct document *d, struct json *j)
{
	enum { NAME, UNIT, START, END, SAMPLES, WEIGHTS, EVENTS };
	static const struct text keys[] = { JSON_NAME("name"), JSON_NAME("unit"),
		JSON_NAME("startValue"), JSON_NAME("endValue"), JSON_NAME("samples"),
		JSON_NAME("weights"), JSON_NAME("events") };
	struct thread p = { .offset = tokenizer_offset(j) };
	struct buf *const texts[] = { &p.name, &p.unit, &p.start, &p.end };

	JSON_EACH_MEMBER (key, j, keys) {
		p.has_weights |= key == WEIGHTS;
		if (key < SAMPLES) {
			buf_set(texts[key], json_scalar(j));
			continue;
		}
		JSON_EACH_ITEM (j) {
			if (key == SAMPLES)
				VEC_PUSH(p.samples, read_stack(d, j));
			else if (key == WEIGHTS)
				strings_add(&p.weights, j, json_scalar(j));
			else
				read_event(d, &p, j);
		}
	}
	if (p.has_weights && strings_count(&p.weights) != p.samples.len)
		json_fail(j, "a profile has %zu samples but %zu weights", p.samples.len,
		    strings_count(&p.weights));
	VEC_PUSH(d->profiles, p);
}

void
document_read(struct document *d, struct json *j)
{
	enum { SHARED, PROFILES };
	static const struct text keys[] = { JSON_NAME("shared"), JSON_NAME("profiles") },
				 shared[] = { JSON_NAME("frames") };
	bool known = false;

	JSON_EACH_MEMBER (key, j, keys) {
		known = true;
		if (key == PROFILES) {
			JSON_EACH_ITEM (j)
				read_profile(d, j);
			continue;
		}
		JSON_EACH_MEMBER (frames, j, shared)
			JSON_EACH_ITEM (j)
				VEC_PUSH(d->label_of, read_frame(d, j));
	}
	if (!known)
		die("%s: not a speedscope file: the JSON has no \"profiles\" or \"shared\"",
		    j->name);
	if (d->frames_needed > d->label_of.len)
		die("%s: byte %" PRIu64 ": there is no frame %" PRIu64, j->name, d->needed_at,
		    d->frames_needed - 1);
}

void
document_free(struct document *d)
{
	for (size_t i = 0; i < d->profiles.len; i++) {
		struct thread *p = &d->profiles.at[i];

		free(p->name.at);
		free(p->unit.at);
		free(p->start.at);
		free(p->end.at);
		free(p->samples.at);
		strings_free(&p->weights);
		free(p->events.at);
		strings_free(&p->times);
	}
	free(d->profiles.at);
	free(d->label_of.at);
	tree_free(&d->tree);
}
