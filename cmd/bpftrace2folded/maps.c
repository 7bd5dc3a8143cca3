#include "cmd/bpftrace2folded/maps.h"

#include <inttypes.h>

#include "cmd/bpftrace2folded/frames.h"
#include "common/codec/json_reader.h"
#include "common/io/byte_stream.h"

#define KEYS_END "]:"
#define INLINED " (inlined)"

/* Returns the "@NAME" that starts an entry, or nothing. */
static struct text
name_of(struct text line)
{
	const size_t end =
	    text_starts(line, TEXT("@")) ? 1 + text_span(text_from(line, 1), is_in_identifier) : 0;

	/* A pasted script has statements that start alike. */
	if (end == 0 ||
	    (line.len > end + 1 && !text_has(line, TEXT(KEYS_END)) &&
		text_listed("] =|]=|]++|] +=", line, text_has)))
		return TEXT("");
	return text_slice(line, 0, text_starts(text_from(line, end), TEXT("[")) ? end : 0);
}

static void
add_inlined(struct maps *m, struct text module)
{
	struct buf line = { 0 };

	for (struct text rest = buf_text(&m->inlined); rest.len > 0;) {
		buf_set(&line, text_take_line(&rest));
		if (module.len > 0)
			buf_printf(&line, " (%.*s)", (int)module.len, module.ptr);
		(void)aggregate_add_frame(m->aggregate, buf_text(&line));
	}
	m->inlined.len = 0;
	free(line.at);
}

/* In the perf mode an inlined call has "(inlined)" in place of a module. */
static inline void
add_frame(struct maps *m, struct text line)
{
	if (text_ends(line, TEXT(INLINED))) {
		buf_add(&m->inlined, text_slice(line, 0, line.len - strlen(INLINED)));
		buf_add_byte(&m->inlined, '\n');
		return;
	}
	if (m->inlined.len > 0)
		add_inlined(m, frames_parse(line).module);
	(void)aggregate_add_frame(m->aggregate, line);
}

/* Reads the keys that stand before, between or after stacks, and the count if it follows them. */
static void
read_keys(struct maps *m, struct text t)
{
	struct aggregate *a = m->aggregate;
	const size_t end = text_find_last(t, TEXT(KEYS_END));
	struct text keys = text_slice(t, 0, MIN(end, t.len));

	m->open = end == NOT_FOUND;
	if (!m->wanted)
		return;
	add_inlined(m, TEXT(""));
	(void)text_take(&keys, TEXT(","));
	keys.len -= text_ends(keys, TEXT(","));
	aggregate_add_keys(a, keys, m->from_json ? TEXT(",") : TEXT(", "));
	if (m->open)
		return;
	const struct text count = text_trim(text_from(t, end + strlen(KEYS_END)));

	if (count.len == 0)
		die_at(a->place,
		    "the map %s holds histograms; fill it with count() or sum(), or choose another with -e",
		    buf_string(&m->chosen));
	a->kind = text_from(buf_text(&m->chosen), 1);
	aggregate_end_record(a, count);
}

static void
start_entry(void *maps, struct text line)
{
	struct maps *m = maps;
	const struct text name = name_of(line);

	(void)intern_add(&m->names, name);
	if (m->chosen.len == 0 && !text_has(line, TEXT(KEYS_END)))
		buf_set(&m->chosen, name);
	/* Its stack may be empty, and those of later entries not. */
	if (m->chosen.len == 0)
		aggregate_hold(m->aggregate, line);
	m->wanted = text_equal(name, buf_text(&m->chosen));
	if (!m->wanted && !m->named && m->passed_over.len == 0 && !text_has(line, TEXT(KEYS_END)))
		buf_set(&m->passed_over, name);
	aggregate_drop_record(m->aggregate);
	read_keys(m, text_from(line, name.len + 1));
}

static bool
read_text(struct maps *m, struct text line, bool indented)
{
	const bool starts_entry = name_of(line).len > 0;

	if (starts_entry && m->open)
		die_at(m->aggregate->place, "the entry before this line has no count");
	if (starts_entry)
		start_entry(m, line);
	else if (!m->open)
		return false;
	else if (text_starts(line, TEXT(",")) || text_starts(line, TEXT("]")))
		read_keys(m, line);
	else if (!m->wanted || line.len == 0)
		return true;
	/* Old versions, and the raw mode, do not indent frames. */
	else if (indented || frames_is_sure(line) || (!m->indents && !text_has(line, TEXT(" "))))
		add_frame(m, line);
	else
		aggregate_skip_message(m->aggregate, line);
	return true;
}

/* A member's key is all of an entry's keys, newlines and all, so it is read as that text. */
static void
read_json_map(struct maps *m, struct json *j, struct text name)
{
	struct buf entry = { 0 };

	while (json_key(j)) {
		buf_set(&entry, name);
		buf_add_byte(&entry, '[');
		buf_add(&entry, json_taken(j));
		buf_add(&entry, TEXT(KEYS_END));
		if (json_is_or_skip(j, JSON_NUMBER))
			buf_add(&entry, json_scalar(j));
		for (struct text rest = text_of(buf_string(&entry)); rest.len > 0;)
			(void)read_text(m, text_trim(text_take_line(&rest)), true);
	}
	free(entry.at);
}

static void
read_json(struct maps *m, struct text line)
{
	static const struct text keys[] = { JSON_NAME("data") };
	struct buf place = { 0 }, name = { 0 };
	struct json j;

	buf_printf(&place, "%s:%" PRIu64, m->aggregate->place.file, m->aggregate->place.line);
	json_open(&j, bytes_of_text(buf_string(&place), line));
	m->from_json = true;
	JSON_EACH_MEMBER (key, &j, keys) {
		for (json_enter(&j, JSON_OBJECT); json_key(&j);) {
			buf_set(&name, json_taken(&j));
			if (json_take(&j, JSON_OBJECT))
				read_json_map(m, &j, buf_text(&name));
			else
				json_skip(&j);
		}
	}
	json_close(&j);
	free(place.at);
	free(name.at);
}

bool
maps_read_line(struct maps *m, struct text line, bool indented)
{
	/* Nearly every line is a frame. */
	if (m->open && m->wanted && indented && line.len > 0 && is_in_identifier(line.ptr[0])) {
		m->indents = true;
		add_frame(m, line);
	} else if (text_starts(line, TEXT("{\"type\":")) && text_has(line, TEXT("{\"@"))) {
		read_json(m, line);
	} else {
		return read_text(m, line, indented);
	}
	return true;
}

void
maps_finish(struct maps *m)
{
	const struct place end = m->aggregate->place;
	struct buf names = { 0 };

	if (m->open)
		die_at(end, "the last entry has no count: the text is cut off");
	if (m->chosen.len == 0)
		return;
	if (m->passed_over.len > 0)
		diag_warn("%s: counted the map %s, though %s has stacks too; choose with -e",
		    end.file, buf_string(&m->chosen), buf_string(&m->passed_over));
	if (intern_find(&m->names, buf_text(&m->chosen)) != NONE) {
		aggregate_replay(m->aggregate, start_entry, m);
		return;
	}
	for (uint32_t i = 0; i < intern_count(&m->names); i++)
		buf_printf(&names, "%s%s", i > 0 ? ", " : "", intern_text(&m->names, i).ptr);
	die("%s: it has no map %s; its maps with keys are: %s", end.file,
	    QUOTE(buf_text(&m->chosen)), names.len > 0 ? buf_string(&names) : "none");
}

void
maps_free(struct maps *m)
{
	free(m->inlined.at);
	free(m->chosen.at);
	free(m->passed_over.at);
	intern_free(&m->names);
}
