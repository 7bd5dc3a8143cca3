#include "common/folded/detect.h"

#include "common/base/count.h"

enum { START_BYTES = 16 << 10, JSON_BYTES_MAX = 64 << 20, PERF_LINES = 4, PPROF_FIELDS = 8 };

static bool
is_in_field(char c)
{
	return !is_space(c);
}

static struct text
skip_spaces(struct text t)
{
	return text_from(t, text_span(t, is_space));
}

static bool
ends_in_count(struct text line)
{
	struct count unused;

	line = text_trim(line);
	return count_parse(text_from(line, line.len - text_span_back(line, is_in_field)), 0,
		   &unused) == COUNT_OK;
}

bool
detect_json(struct text start)
{
	start = skip_spaces(start);
	const struct text line = text_slice(start, 0, text_span(start, is_in_line)),
			  rest = skip_spaces(text_from(start, MIN(start.len, 1)));

	/* Sorting can put a stack such as "[]byte.grow 3" first, and our own output has to read
	 * back. */
	if (rest.len == 0 || rest.ptr[0] == '\0' ||
	    (line.len < start.len && !text_has(line, TEXT("\":")) && ends_in_count(line)))
		return false;
	return strchr(start.ptr[0] == '{'    ? "\"}"
		       : start.ptr[0] == '[' ? "{\"]"
					     : "",
		   rest.ptr[0]) != NULL;
}

/* A time, as in "demo 811 52.000100: cycles:", or an address where perf puts one. */
static bool
is_perf_line(struct text line)
{
	enum { ADDRESS_WIDTH = 16 };

	if (text_has(line, TEXT(";")) && !text_ends(line, TEXT(")")))
		return false;
	for (struct text rest = line; rest.len > 0;) {
		struct text field = skip_spaces(rest);
		const size_t blanks = rest.len - field.len;
		const bool tabbed = rest.len == line.len && line.ptr[0] == '\t';

		field.len = text_span(field, is_in_field);
		rest = text_from(rest, blanks + field.len);
		if (text_all(field, is_hex) && rest.len > 1 &&
		    (tabbed || blanks + field.len >= ADDRESS_WIDTH))
			return true;
		if (blanks > 0 && text_ends(field, TEXT(":")) && text_has(field, TEXT(".")) &&
		    ends_in_count(text_slice(field, 0, field.len - 1)))
			return true;
	}
	return false;
}

static bool
is_perf_text(struct text start)
{
	/* What perf script --header writes can be longer than the start. */
	bool like = text_starts(start, TEXT("# ========\n# captured on"));

	for (int lines = 0; lines < PERF_LINES && start.len > 0;) {
		const struct text line = text_slice(start, 0, text_span(start, is_in_line));

		start = text_from(start, MIN(line.len + 1, start.len));
		if (line.len == 0 || line.ptr[0] == '#')
			continue;
		/* A head may end in a number, its thread's, but is then followed by a frame. */
		if (!ends_in_count(line))
			like |= is_perf_line(line);
		else if ((lines > 0 && !like) || text_has(line, TEXT(";")))
			return false;
		lines++;
	}
	return like;
}

/* It has no magic number, so its first fields must be of the right kinds, and not be text. */
static bool
is_pprof(struct text start)
{
	enum { WITH_LENGTH = 0xa87e, WITH_NUMBER = 0x7780, VARINT_BITS = 64 };
	bool binary = false;
	int fields = 0;

	for (size_t i = 0; i < MIN(start.len, 64); i++)
		binary |= start.ptr[i] == '\0' || start.ptr[i] == '\x08' || start.ptr[i] == '\x10';
	for (size_t i = 0; i < start.len && fields < PPROF_FIELDS; fields += i <= start.len) {
		const unsigned tag = (unsigned char)start.ptr[i++];
		uint64_t n = 0;

		if (tag >= 0x80 ||
		    !((tag % 8 == 2          ? WITH_LENGTH
			      : tag % 8 == 0 ? WITH_NUMBER
					     : 0) >>
			    tag / 8 &
			1))
			return false;
		for (unsigned shift = 0, byte = 0x80;
		     byte >= 0x80 && i < start.len && shift < VARINT_BITS; shift += 7) {
			byte = (unsigned char)start.ptr[i++];
			n |= (uint64_t)(byte & 0x7f) << shift;
		}
		i += tag % 8 == 2 ? (size_t)MIN(n, start.len) : 0;
	}
	return binary &&
	    (fields > 1 || (start.len > 2 && start.ptr[0] == '\n' && start.ptr[2] == '\x08'));
}

static const struct format formats[] = {
	{ "cpuprof2folded", "a V8 profile or a Chrome trace",
	    .json_keys = "nodes|head|traceEvents|stackFrames|snapshot",
	    .lines_option = "--hot-lines" },
	{ "gecko2folded", "a Firefox Profiler file", .json_keys = "libs|threads",
	    .starts = "\xdc\xdfJSLB\x01" },
	{ "speedscope2folded", "a speedscope file",
	    .json_keys = "profiles|activeProfileIndex|exporter" },
	{ "stackprof2folded", "a stackprof profile", .json_keys = "mode|raw",
	    .starts = "\x04\x08{" },
	{ "pprof2folded", "a pprof profile", .starts = DETECT_PPROF_TEXT, .is_like = is_pprof },
	{ "perf2folded", "a perf recording", .starts = DETECT_PERF_DATA_MAGIC,
	    .is_like = is_perf_text },
};

static const struct format *
by_json_keys(struct text json)
{
	size_t depth = 0, wrappers = 0;

	/* Only a trace is an array. */
	if (text_starts(skip_spaces(json), TEXT("[")))
		return &formats[0];
	for (size_t i = 0; i < json.len; i++) {
		const size_t start = i + 1;

		depth += json.ptr[i] == '{';
		depth -= json.ptr[i] == '}';
		if (json.ptr[i] != '"')
			continue;
		for (i++; i < json.len && json.ptr[i] != '"'; i++)
			i += json.ptr[i] == '\\';
		if (i >= json.len || depth > wrappers + 1 ||
		    !text_starts(skip_spaces(text_from(json, i + 1)), TEXT(":")))
			continue;
		const struct text key = text_slice(json, start, i);

		wrappers = depth - 1 + text_listed("profile|result", key, text_equal);
		for (size_t k = 0; k < LENGTH(formats); k++)
			if (text_listed(formats[k].json_keys, key, text_equal))
				return &formats[k];
	}
	return NULL;
}

const struct format *
detect_format(struct byte_stream *s, bool thorough)
{
	struct text start = bytes_peek(s, START_BYTES);
	const struct format *format = NULL;

	if (detect_json(start)) {
		while ((format = by_json_keys(start)) == NULL && thorough && !s->ended &&
		    start.len < JSON_BYTES_MAX)
			start = bytes_peek(s, 4 * start.len);
		return format;
	}
	const struct text line = text_slice(start, 0, text_span(start, is_in_line));
	/* A stack may start with anything. Only Go's list of goroutines ends in a number too. */
	const bool is_stack = ends_in_count(line) && !text_has(line, TEXT(" profile: total "));

	for (format = formats; format < formats + LENGTH(formats); format++)
		if ((!is_stack && text_listed(format->starts, start, text_starts)) ||
		    (format->is_like != NULL && format->is_like(start)))
			return format;
	return NULL;
}
