#include "cmd/stackprof2folded/dump.h"

static uint32_t
find_id(struct dump *p, const struct json *j, struct text id)
{
	const uint32_t index = intern_add(&p->ids, id);

	if (index == p->label_of.len) {
		VEC_PUSH(p->label_of, NONE);
		VEC_PUSH(p->offsets, tokenizer_offset(j));
	}
	return index;
}

static uint32_t
label_at(struct dump *p, struct text name, struct text path, uint32_t line)
{
	return stacks_label(p->stacks,
	    &(const struct frame){
		name, path, line > 0 ? (int64_t)line : NO_POSITION, NO_POSITION, false });
}

uint32_t
dump_label_at(struct dump *p, uint32_t id, uint32_t line)
{
	const struct method *m = &p->methods.at[id];

	return label_at(p, intern_text(&p->words, m->name), intern_text(&p->words, m->path), line);
}

/* Returns 0 for a number that is out of range. */
static uint32_t
read_natural(struct json *j)
{
	const int64_t n = json_integer(j);

	return n > 0 && n <= UINT32_MAX ? (uint32_t)n : 0;
}

/* Each member is "LINE": [TOTAL, SELF]. */
static void
read_self_lines(struct dump *p, struct json *j)
{
	for (json_enter(j, JSON_OBJECT); json_key(j);) {
		uint64_t line = 0, samples = 0;

		if (!text_to_unsigned(json_taken(j), 10, &line) || line > UINT32_MAX)
			line = 0;
		JSON_EACH_ITEM (j)
			samples = read_natural(j);
		if (samples > 0)
			VEC_PUSH(
			    p->self_lines, (struct self_line){ (uint32_t)line, (uint32_t)samples });
	}
}

static void
read_frame(struct dump *p, struct json *j, uint32_t id)
{
	enum { NAME, PATH, LINE, LINES };
	static const struct text keys[] = { JSON_NAME("name"), JSON_NAME("file"), JSON_NAME("line"),
		JSON_NAME("lines") };
	const size_t first = p->self_lines.len;
	struct buf name = { 0 }, path = { 0 };
	uint32_t line = 0;

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == LINE)
			line = read_natural(j);
		else if (key != LINES)
			buf_set(key == NAME ? &name : &path, json_string(j));
		else if (p->keep_lines)
			read_self_lines(p, j);
		else
			json_skip(j);
	}
	if (TEXT_IS(buf_text(&path), "<cfunc>")) {
		buf_add(&name, TEXT(" [c function]"));
		path.len = 0;
	}
	p->label_of.at[id] =
	    label_at(p, buf_text(&name), buf_text(&path), p->keep_lines ? 0 : line);
	if (p->keep_lines) {
		VEC_EXTEND(p->methods, (size_t)id + 1);
		p->methods.at[id] = (struct method){ intern_add(&p->words, buf_text(&name)),
			intern_add(&p->words, buf_text(&path)), first, p->self_lines.len - first };
	}
	free(name.at);
	free(path.at);
}

static void
read_frames(struct dump *p, struct json *j)
{
	for (json_enter(j, JSON_OBJECT); json_key(j);)
		read_frame(p, j, find_id(p, j, json_taken(j)));
}

static struct text
next_in_group(struct json *j)
{
	if (json_peek(j) == JSON_CLOSE)
		json_fail(j, "\"raw\" ends in the middle of a stack");
	return json_scalar(j);
}

static uint64_t
read_amount(struct json *j)
{
	const struct text t = next_in_group(j);
	uint64_t n = 0;

	if (!text_to_unsigned(t, 10, &n) || n > INT64_MAX)
		json_fail(j, "\"raw\" has %s in place of a length or a count", QUOTE(t));
	return n;
}

/* Without times and lines the order of samples does not matter, so each stack is one group. */
static void
add_group(struct dump *p, struct group g)
{
	const size_t i = p->keep_times || p->keep_lines ? p->groups.len : (uint32_t)(g.node + 1);

	VEC_EXTEND(p->groups, i + 1);
	p->groups.at[i] = (struct group){ g.node, p->groups.at[i].repeats + g.repeats };
}

/* Each group is a length, that many ids from the root, and how often the stack was seen. */
static void
read_raw(struct dump *p, struct json *j)
{
	const struct ids *path = &p->tree.path;

	p->has_raw = true;
	JSON_EACH_ITEM (j) {
		const uint64_t length = read_amount(j);
		struct group g = { NONE, 0 };

		for (size_t depth = 0; depth < length; depth++) {
			const struct text id = next_in_group(j);

			if (depth == LINE_FRAMES_MAX)
				json_fail(j, LINE_TOO_DEEP);
			/* Comparing with the stack before is cheaper than looking the id up. */
			if (depth < path->len &&
			    text_equal(
				id, intern_text(&p->ids, tree_label(&p->tree, path->at[depth]))))
				g.node = path->at[depth];
			else
				g.node = tree_step(&p->tree, depth, find_id(p, j, id));
		}
		g.repeats = read_amount(j);
		p->samples += g.repeats;
		if (p->samples > INT64_MAX)
			json_fail(j, LINE_SUM_TOO_LARGE);
		add_group(p, g);
	}
}

void
dump_read(struct dump *p, struct json *j)
{
	enum { MODE, SAMPLES, FRAMES, RAW, INTERVAL, DELTAS, TIMESTAMPS, RAW_LINES };
	static const struct text keys[] = { JSON_NAME("mode"), JSON_NAME("samples"),
		JSON_NAME("frames"), JSON_NAME("raw"), JSON_NAME("interval"),
		JSON_NAME("raw_timestamp_deltas"), JSON_NAME("raw_sample_timestamps"),
		JSON_NAME("raw_lines") };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == MODE)
			buf_set(&p->mode, json_string(j));
		else if (key == SAMPLES && json_peek(j) == JSON_NUMBER)
			p->is_empty = json_integer(j) == 0;
		else if (key == FRAMES)
			read_frames(p, j);
		else if (key == RAW)
			read_raw(p, j);
		else if (key == INTERVAL && p->keep_times)
			p->interval = json_scaled(j, 3);
		else if (key == TIMESTAMPS && p->keep_times)
			JSON_EACH_ITEM (j)
				VEC_PUSH(p->timestamps, json_scaled(j, 3));
		else if (key == DELTAS && p->keep_times)
			JSON_EACH_ITEM (j)
				VEC_PUSH(p->deltas, json_scaled(j, 3));
		else if (key == RAW_LINES && p->keep_lines)
			JSON_EACH_ITEM (j)
				VEC_PUSH(p->raw_lines, read_natural(j));
		else
			json_skip(j);
	}
}

void
dump_free(struct dump *p)
{
	free(p->mode.at);
	intern_free(&p->ids);
	free(p->label_of.at);
	free(p->offsets.at);
	tree_free(&p->tree);
	free(p->groups.at);
	free(p->deltas.at);
	free(p->timestamps.at);
	intern_free(&p->words);
	free(p->methods.at);
	free(p->self_lines.at);
	free(p->raw_lines.at);
}
